"""A tiny sentence encoder with random weights, saved as the hub would serve it.

Its layers add next to nothing to the embeddings, so a text's vector is the mean of its pieces' vectors: texts that
share words are close, and texts that share none are not. It knows no synonyms and no translations.
"""

import json
import string
from itertools import product

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

DIMENSIONS = 64
SPECIAL = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}


@pytest.fixture(name="tiny_encoder")
def tiny_encoder_fixture(tmp_path_factory, monkeypatch):
    """The model's folder. It is the default encoder, in subprocesses too, and all tests share one cache for it."""
    folder = tmp_path_factory.getbasetemp() / "tiny-encoder"
    if not folder.exists():
        make_tiny_encoder(folder)
    monkeypatch.setenv("JOBLINGUA_CACHE", str(folder.with_name("tiny-encoder-cache")))
    monkeypatch.setenv("JOBLINGUA_ENCODER", str(folder))
    return folder


def make_tiny_encoder(folder, seed=0):
    """Write the model into `folder`, and return that. Converting it on first use takes a few seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    pairs = map("".join, product(string.ascii_lowercase, repeat=2))
    pieces = [*string.ascii_lowercase, *string.digits, *pairs]
    tokens = [*SPECIAL.values(), "[MASK]", *pieces, *(f"##{piece}" for piece in pieces)]
    tokenizer = Tokenizer(models.WordPiece({token: number for number, token in enumerate(tokens)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "BertTokenizer", **SPECIAL}))
    config = {
        "model_type": "bert",
        "vocab_size": len(tokens),
        "hidden_size": DIMENSIONS,
        "intermediate_size": DIMENSIONS,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "max_position_embeddings": 130,
    }
    (folder / "config.json").write_text(json.dumps(config))
    save_file(_weights(len(tokens), np.random.default_rng(seed)), folder / "model.safetensors", {"format": "pt"})
    return folder


def _weights(vocabulary, random):
    words = random.normal(size=(vocabulary, DIMENSIONS))
    words[: len(SPECIAL)] = 0
    weights = {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": np.zeros((130, DIMENSIONS)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, DIMENSIONS)),
    }
    layer = "encoder.layer.0"
    dense = ["self.query", "self.key", "self.value", "output.dense"]
    dense = [f"{layer}.attention.{name}" for name in dense] + [f"{layer}.intermediate.dense", f"{layer}.output.dense"]
    for name in [*dense, "pooler.dense"]:
        weights[f"{name}.weight"] = random.normal(scale=1e-5, size=(DIMENSIONS, DIMENSIONS))
        weights[f"{name}.bias"] = np.zeros(DIMENSIONS)
    for name in ["embeddings", f"{layer}.attention.output", f"{layer}.output"]:
        weights[f"{name}.LayerNorm.weight"] = np.ones(DIMENSIONS)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(DIMENSIONS)
    return {name: value.astype(np.float32) for name, value in weights.items()}
