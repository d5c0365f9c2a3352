"""Tiny Marian, M2M100 and NLLB models with random weights, saved as the hub would serve them."""

import io
import json

import sentencepiece
import torch
import transformers

SIGNS = "QZ 0 1 2 3 4 5 6 7 8 9 | . , :"
SIZES = {
    "d_model": 48,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 4,
    "decoder_attention_heads": 4,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "max_position_embeddings": 64,
    "scale_embedding": True,
    "init_std": 0.1,
}


def _pieces(folder, texts, size):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*texts, *[SIGNS] * 20]),
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1,
        minloglevel=2,
        num_threads=1,
    )
    (folder / "pieces.model").write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(index) for index in range(3, processor.get_piece_size())]


def _vocabulary(folder, tokens):
    (folder / "vocabulary.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    return str(folder / "vocabulary.json"), str(folder / "pieces.model")


def tiny_marian(folder, texts, source="en", target="de", size=200):
    """As in Opus-MT, the padding is the last token, starts the decoder, and has an embedding of zeros."""
    folder.mkdir(parents=True, exist_ok=True)
    tokens = ["</s>", "<unk>", *_pieces(folder, texts, size), "<pad>"]
    vocabulary, pieces = _vocabulary(folder, tokens)
    transformers.MarianTokenizer(pieces, pieces, vocabulary, source_lang=source, target_lang=target).save_pretrained(
        folder
    )
    pad = len(tokens) - 1
    config = transformers.MarianConfig(
        vocab_size=len(tokens), pad_token_id=pad, decoder_start_token_id=pad, eos_token_id=0, **SIZES
    )
    torch.manual_seed(0)
    network = transformers.MarianMTModel(config)
    network.get_input_embeddings().weight.data[pad] = 0
    network.save_pretrained(folder)
    return folder


def tiny_m2m(folder, texts, size=200):
    folder.mkdir(parents=True, exist_ok=True)
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *_pieces(folder, texts, size)]
    files = _vocabulary(folder, tokens)
    tags = list(transformers.M2M100Tokenizer(*files).lang_token_to_id)
    tokenizer = transformers.M2M100Tokenizer(*files, additional_special_tokens=tags)
    tokenizer.save_pretrained(folder)
    size = len(tokens) + len(tokenizer.lang_code_to_id) + tokenizer.num_madeup_words
    torch.manual_seed(0)
    transformers.M2M100ForConditionalGeneration(transformers.M2M100Config(vocab_size=size, **SIZES)).save_pretrained(
        folder
    )
    return folder


def tiny_nllb(folder, texts):
    """M2M100's architecture, with a `tokenizer.json` and tags of its own."""
    characters = sorted(set("▁".join([*texts, SIGNS]).replace(" ", "▁")))
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *characters]
    tokenizer = transformers.NllbTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=[])
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.M2M100Config(vocab_size=len(tokenizer), **SIZES)
    transformers.M2M100ForConditionalGeneration(config).save_pretrained(folder)
    return folder
