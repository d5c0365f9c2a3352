"""A saved tokenizer, read without transformers, whose import takes longer than translating an ad."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from joblingua.translator.engines.pretrained.loading import load_config, load_tokenizer


class Pieces:
    """Cuts text into a model's tokens, and joins them. `folder` was written by `save_pieces`."""

    def __init__(self, folder: Path) -> None:
        self.config: dict[str, Any] = _read(folder / "config.json")
        self.settings: dict[str, Any] = _read(folder / "tokenizer_config.json")
        self.end: str = self.settings["eos_token"]
        self.unknown: str = self.settings["unk_token"]
        self._cutter = _Tokenizers(folder) if (folder / "tokenizer.json").exists() else _SentencePiece(folder)
        added = self.settings.get("added_tokens_decoder", {}).values()
        self.vocabulary = {*self._cutter.vocabulary, *(token["content"] for token in added)}

    @classmethod
    def published(cls, name: str) -> "Pieces":
        """Of a hub name or a transformers folder, whose files come in too many forms to read them directly."""
        with tempfile.TemporaryDirectory() as folder:
            save_pieces(name, Path(folder))
            return cls(Path(folder))

    def encode(self, text: str, as_target: bool = False) -> list[str]:
        """Marian cuts each side its own way."""
        return [token if token in self.vocabulary else self.unknown for token in self._cutter.cut(text, as_target)]

    def decode(self, tokens: Sequence[str]) -> str:
        return self._cutter.join(list(tokens))


def save_pieces(name: str, folder: Path) -> None:
    load_config(name).save_pretrained(folder)
    load_tokenizer(name).save_pretrained(folder)


class _Tokenizers:
    """T5, mT5, NLLB and mBART."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.vocabulary = self._tokenizer.get_vocab()

    def cut(self, text: str, as_target: bool) -> list[str]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).tokens)

    def join(self, tokens: list[str]) -> str:
        return str(self._tokenizer.decoder.decode(tokens))


class _SentencePiece:
    """Marian and M2M100. Unlike transformers, this takes no leading `>>…<<` for a language tag."""

    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        marian = (folder / "source.spm").exists()
        files = ("source.spm", "target.spm") if marian else ("sentencepiece.bpe.model",) * 2
        self._source, self._target = (SentencePieceProcessor(model_proto=(folder / f).read_bytes()) for f in files)
        self.vocabulary = _read(folder / "vocab.json")

    def cut(self, text: str, as_target: bool) -> list[str]:
        return list((self._target if as_target else self._source).encode(text, out_type=str))

    def join(self, tokens: list[str]) -> str:
        # Marian's one vocabulary also has the source side's pieces, which the target's model would leave marked.
        return "".join(tokens).replace("▁", " ").strip()


def _read(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes()))
