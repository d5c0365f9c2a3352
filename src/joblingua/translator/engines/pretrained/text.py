"""Segments to a pretrained model's tokens and back, the same in training and in decoding."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from joblingua.errors import InputError
from joblingua.languages import LANGUAGES, english_name
from joblingua.ml.signs import Signs
from joblingua.text.masking import PLACEHOLDER
from joblingua.text.truecasing import capitalise_start, is_shouted
from joblingua.text.words import WORD
from joblingua.translator.engines.interface import SEPARATOR
from joblingua.translator.engines.pretrained.loading import load_tokenizer
from joblingua.translator.engines.pretrained.pieces import Pieces
from joblingua.translator.wording import wording

# These models never saw `<ph1>`, but copy what looks like a product code. `QZ` starts no word.
STAND_IN = "QZ"
BAR = "|"
# The first that a model knows stands for `<seg>`. Opus-MT's classic vocabularies lack the bar.
SEPARATORS = BAR + "#*=+"
# They were trained on sentences, and drop the end of much longer input.
MOST_TOKENS = 120
PROMPTED = ("t5", "mt5")

_STAND_IN = re.compile(rf"{STAND_IN} ?(\d+)", re.IGNORECASE)
# T5's padding and its sentinels from pretraining, which mT5 spells `▁<extra_id_0>`, and mT5's raw bytes.
_NO_TEXT = re.compile(r"▁?<extra_id_\d+>|<0x[0-9A-F]{2}>|<pad>")
_CLAUSE_END = re.compile(r"(?<=[,;:.)]) ")
_PLAIN_APOSTROPHES = str.maketrans("’‘", "''")


class PretrainedText:
    """Reads a model's tokenizer and configuration from the hub or a folder, unless it is given them as `pieces`."""

    def __init__(
        self, name: str, origin: str | None = None, pieces: Pieces | None = None, separators: str = SEPARATORS
    ) -> None:
        self._name, self._origin = name, origin or name
        self._pieces = pieces or Pieces.published(name)
        self._type: str = self._pieces.config["model_type"]
        self._positions: int = self._pieces.config.get("max_position_embeddings", 512)
        self.limit = min(MOST_TOKENS, self._positions // 2)
        self._signs = Signs(cache(self._knows))
        self.knows = self._signs.knows
        self.separator = next(filter(self.knows, separators), "")
        """Empty if the model cannot take two segments at once."""
        # `joins` asks first for what `translate` needs next.
        self.inputs = lru_cache(maxsize=4096)(self._inputs)

    @cached_property
    def tokenizer(self) -> Any:
        """transformers' own, for training."""
        return load_tokenizer(self._name)

    @property
    def never(self) -> list[str]:
        """Tokens that no translation holds."""
        if self._type not in PROMPTED:
            return []
        # The weights have more rows than there are tokens, and conversion names the spare ones like sentinels.
        spare = range(self._pieces.config["vocab_size"] - len(self._pieces.vocabulary))
        return sorted({*filter(_NO_TEXT.fullmatch, self._pieces.vocabulary), *(f"<extra_id_{n}>" for n in spare)})

    def sources(self, target: str) -> list[str]:
        """The languages that the model says it translates into `target`, or all if it does not say."""
        others = [language for language in LANGUAGES if language != target]
        if tasks := self._pieces.config.get("task_specific_params"):
            return [language for language in others if f"translation_{language}_to_{target}" in tasks]
        source, written = (self._pieces.settings.get(side) for side in ("source_lang", "target_lang"))
        if written in others:
            return []
        return [source] if source in others else others

    def joins(self, joined: str, source: str) -> bool:
        """Whether two segments, joined by `<seg>`, make one input whose translation can be parted again."""
        return bool(self.separator) and self.separator not in joined and len(self.inputs(joined, source, "de")) == 1

    def target_prefix(self, target: str) -> list[str]:
        return [] if self._type in ("marian", *PROMPTED) else self._tag(target, required=True)

    def source_tokens(self, segment: str, source: str, target: str) -> list[str]:
        return self._framed(self._written(segment, source), source, target)

    def target_tokens(self, segment: str, target: str) -> list[str]:
        tokens = self._pieces.encode(self._written(segment, target), as_target=True)
        return [*self.target_prefix(target), *tokens, self._pieces.end]

    def longest_output(self, input_tokens: int) -> int:
        return min(self._positions - 1, 2 * input_tokens + 20)

    def output(self, parts: Sequence[Sequence[str]], segment: str) -> str:
        text = " ".join(" ".join(map(self._pieces.decode, parts)).split())
        text = _STAND_IN.sub(r"<ph\1>", text)
        return text.replace(self.separator, SEPARATOR) if self.separator and SEPARATOR in segment else text

    def _inputs(self, segment: str, source: str, target: str) -> list[list[str]]:
        def parts(text: str) -> list[list[str]]:
            tokens = self._framed(text, source, target)
            if len(tokens) <= self.limit or len(text) < 2:
                return [tokens]
            cut = _best_cut(text)
            return parts(text[:cut].strip()) + parts(text[cut:].strip())

        return parts(self._written(segment, source))

    def _written(self, segment: str, language: str) -> str:
        sentences = (_in_sentence_case(part, language) for part in segment.split(f" {SEPARATOR} "))
        text = PLACEHOLDER.sub(rf"{STAND_IN}\1", f" {self.separator or BAR} ".join(sentences))
        return self._signs.plain(text.translate(_PLAIN_APOSTROPHES))

    def _framed(self, text: str, source: str, target: str) -> list[str]:
        if self._type in PROMPTED:
            tag, text = [], f"translate {english_name(source)} to {english_name(target)}: {text}"
        elif self._type == "marian":
            tag = self._tag(target, required=False)
        else:
            tag = self._tag(source, required=True)
        return [*tag, *self._pieces.encode(text), self._pieces.end]

    def _tag(self, language: str, required: bool) -> list[str]:
        tags = [tag for tag in wording(language)["model_tags"] if tag in self._pieces.vocabulary]
        if required and not tags:
            raise InputError(f"{self._origin} has no tag for the language {language}. Choose another model.")
        return tags[:1]

    def _knows(self, character: str) -> bool:
        # A tokenizer may lack a character, or replace it: `™` by `TM`.
        return "".join(self._pieces.encode(character)).lstrip("▁") == character


def _in_sentence_case(sentence: str, language: str) -> str:
    """Models copy capitals untranslated. The corpora are truecased, so a sentence gets its first capital back too."""
    if is_shouted(sentence):
        acronyms = wording(language)["acronyms"].split()

        def lower(word: re.Match[str]) -> str:
            return word[0] if word[0] in acronyms or not re.search(r"[^B-DF-HJ-NP-TV-XZ]", word[0]) else word[0].lower()

        return capitalise_start(WORD.sub(lower, sentence))
    return capitalise_start(sentence) if sentence.endswith((".", "!", "?")) else sentence


def _best_cut(text: str) -> int:
    """The end of a clause, or else of a word, that is nearest to the middle."""
    middle = len(text) // 2
    for pattern in (_CLAUSE_END, re.compile(" ")):
        if cuts := [match.start() for match in pattern.finditer(text, middle // 2, middle + middle // 2)]:
            return min(cuts, key=lambda cut: abs(cut - middle))
    return middle
