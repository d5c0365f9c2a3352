"""Tiny random models in the old files of the default models' repositories, which transformers no longer writes."""

import io
import json

import sentencepiece
import torch
import transformers
from tiny_pretrained import SIZES

# No bar, and no typographic sign.
OPUS_SIGNS = "QZ 0 1 2 3 4 5 6 7 8 9 . , : - \" ' > < * A B C D E F G H I J K L M N O P R S T U V W X Y"
PROMPT = "translate English French to German: Generate in Dutch"


def _unigram(file, texts, **options):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*texts, *[OPUS_SIGNS] * 20]),
        model_writer=model,
        vocab_size=120,
        hard_vocab_limit=False,
        character_coverage=1,
        minloglevel=2,
        num_threads=1,
        **options,
    )
    file.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(index) for index in range(processor.get_piece_size())]


def _write(folder, weights, **files):
    torch.save(weights, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def tiny_opus(folder, sources, targets):
    """A SentencePiece model for each side, one vocabulary, search settings in config.json, and only a `.bin`."""
    folder.mkdir(parents=True)
    pieces = [*_unigram(folder / "source.spm", sources)[3:], *_unigram(folder / "target.spm", targets)[3:]]
    tokens = ["</s>", "<unk>", *dict.fromkeys(pieces), "<pad>"]
    pad = len(tokens) - 1
    shape = SIZES | {"vocab_size": len(tokens), "activation_function": "swish"}
    shape |= {"pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": 0, "bos_token_id": 0}
    torch.manual_seed(0)
    network = transformers.MarianMTModel(transformers.MarianConfig(**shape))
    network.get_input_embeddings().weight.data[pad] = 0
    old = {"bad_words_ids": [[pad]], "num_beams": 4, "max_length": 512, "static_position_embeddings": True}
    return _write(
        folder,
        {key: weight for key, weight in network.state_dict().items() if key != "lm_head.weight"},
        config={"model_type": "marian", "architectures": ["MarianMTModel"], **shape, **old},
        vocab={token: index for index, token in enumerate(tokens)},
        tokenizer_config={"source_lang": "en", "target_lang": "de"},
    )


def tiny_mt5(folder, texts):
    """Only `spiece.model` and a `.bin`, with spare rows and an output layer of its own.

    Like the published one, which was only pretrained, it answers with sentinels.
    """
    folder.mkdir(parents=True)
    ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    sentinels = ["▁<extra_id_1>", "▁<extra_id_0>"]
    pieces = _unigram(folder / "spiece.model", [*texts, *[PROMPT] * 20], user_defined_symbols=sentinels, **ids)
    shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_decoder_layers": 1, "num_heads": 2}
    shape |= {"vocab_size": len(pieces) + 4, "feed_forward_proj": "gated-gelu", "decoder_start_token_id": 0}
    shape |= {"eos_token_id": 1, "pad_token_id": 0}
    torch.manual_seed(0)
    weights = transformers.MT5ForConditionalGeneration(transformers.MT5Config(**shape)).state_dict()
    output = 0.3 * torch.randn_like(weights["shared.weight"])
    # Whatever the decoder's state, one of each two rows scores high.
    for first, second in (map(pieces.index, sentinels), (-1, -2)):
        output[first] *= 100
        output[second] = -output[first]
    special = {"eos_token": "</s>", "unk_token": "<unk>", "pad_token": "<pad>"}
    old = {"tie_word_embeddings": False, "tokenizer_class": "T5Tokenizer"}
    return _write(
        folder,
        weights | {"lm_head.weight": output},
        config={"model_type": "mt5", "architectures": ["MT5ForConditionalGeneration"], **shape, **old},
        tokenizer_config=special | {"extra_ids": 0},
        special_tokens_map=special,
    )


def into_hub_cache(cache, name):
    """The folder that the hub's client would download `name` into."""
    repository, commit = cache / f"models--{name.replace('/', '--')}", "0" * 40
    (repository / "refs").mkdir(parents=True)
    (repository / "refs/main").write_text(commit)
    return repository / "snapshots" / commit
