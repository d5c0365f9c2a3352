"""Tiny random-weight models, and params with which the writer's stages run on them in seconds."""

import io
import json
import string
from pathlib import Path

WORDS = ("Generate", "in", "English", "per", "month", "salary", "hours", "unused", "2500")


def tiny_t5(folder: Path, family: str = "t5") -> Path:
    """A `t5` or `mt5` whose output layer is its own, as in the published ones. Like T5 it has no `<` and no `ë`."""
    import torch
    import transformers

    pieces = [*string.ascii_letters, *string.digits, *"▁.,:=-€", *(f"▁{word}" for word in WORDS)]
    vocabulary = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((piece, -5.0) for piece in pieces)]
    vocabulary += [("<extra_id_1>", 0.0), ("<extra_id_0>", 0.0)]
    transformers.T5Tokenizer(vocab=vocabulary, extra_ids=2).save_pretrained(folder)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_decoder_layers": 1, "num_heads": 2}
    config = transformers.AutoConfig.for_model(family, vocab_size=len(vocabulary), decoder_start_token_id=0, **sizes)
    torch.manual_seed(0)
    network = transformers.AutoModelForSeq2SeqLM.from_config(config)
    network.lm_head.weight = torch.nn.Parameter(0.3 * torch.randn_like(network.lm_head.weight))
    network.save_pretrained(folder)
    return folder


def tiny_marian(folder: Path) -> Path:
    """The layout of an Opus-MT model."""
    import sentencepiece
    import torch
    import transformers

    folder.mkdir(parents=True, exist_ok=True)
    model = io.BytesIO()
    text = [string.ascii_letters, string.digits, *WORDS]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(text), model_writer=model, model_type="char", minloglevel=2
    )
    pieces = ["</s>", "<unk>", "▁", *string.ascii_letters, *string.digits, "<pad>"]
    files = [folder / name for name in ("source.spm", "target.spm", "vocab.json")]
    for file in files[:2]:
        file.write_bytes(model.getvalue())
    files[2].write_text(json.dumps({piece: index for index, piece in enumerate(pieces)}))
    transformers.MarianTokenizer(*map(str, files)).save_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = transformers.MarianConfig(
        vocab_size=len(pieces),
        d_model=16,
        pad_token_id=len(pieces) - 1,
        decoder_start_token_id=len(pieces) - 1,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    transformers.MarianMTModel(config).save_pretrained(folder)
    return folder


def tiny_training(model: Path, **changes) -> dict:
    return {
        "model": str(model),
        "vocabulary": {"cut": True, "new_word_count": 2},
        "epochs": 2,
        "epoch_lines": 512,
        "dev_lines": 16,
        "batch_size": 16,
        "learning_rate": 0.05,
        "linear_decay": True,
        "dropout": 0.0,
    } | changes


def tiny_writer_scale(folder: Path) -> dict:
    """Build the models under `folder`, and return a `scales.<scale>.writer` block that names them."""
    training = tiny_training(tiny_t5(folder / "t5"))
    return {
        "paper": training,
        "slots": dict(training, vocabulary=dict(training["vocabulary"])),
        "translation_models": {"nl_en": str(tiny_marian(folder / "marian")), "en_nl": None},
        "unseen_places": 4,
        "samples_per_phrase": 1,
    }
