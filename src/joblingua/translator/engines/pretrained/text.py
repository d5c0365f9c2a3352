"""Segments to a pretrained model's tokens and back, the same in training and in decoding."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from joblingua.errors import InputError
from joblingua.languages import LANGUAGES, english_name
from joblingua.text.masking import PLACEHOLDER
from joblingua.text.truecasing import capitalise_start, is_shouted
from joblingua.text.words import WORD
from joblingua.translator.engines.interface import SEPARATOR
from joblingua.translator.engines.pretrained.loading import load_config, load_tokenizer
from joblingua.translator.engines.signs import Signs
from joblingua.translator.wording import wording

# These models never saw `<ph1>`, but copy what looks like a product code. `QZ` starts no word.
STAND_IN = "QZ"
BAR = "|"
# They were trained on sentences, and drop the end of much longer input.
MOST_TOKENS = 120
PROMPTED = ("t5", "mt5")

_STAND_IN = re.compile(rf"{STAND_IN} ?(\d+)", re.IGNORECASE)
_CLAUSE_END = re.compile(r"(?<=[,;:.)]) ")
_PLAIN_APOSTROPHES = str.maketrans("’‘", "''")


class PretrainedText:
    """Reads a model's tokenizer and configuration from the hub or a folder."""

    def __init__(self, name: str, origin: str | None = None) -> None:
        self._origin = origin or name
        self._config = load_config(name)
        self.tokenizer = load_tokenizer(name)
        self._vocabulary: dict[str, int] = self.tokenizer.get_vocab()
        self._positions: int = getattr(self._config, "max_position_embeddings", 512)
        self.limit = min(MOST_TOKENS, self._positions // 2)
        self._signs = Signs(cache(self._knows))
        self.knows = self._signs.knows
        # `joins` asks first for what `translate` needs next.
        self.inputs = lru_cache(maxsize=4096)(self._inputs)

    @property
    def never(self) -> list[str]:
        """Tokens that no translation holds."""
        return [token for token in self._vocabulary if token.startswith("<extra_id_")]

    def sources(self, target: str) -> list[str]:
        """The languages that the model says it translates into `target`, or all if it does not say."""
        others = [language for language in LANGUAGES if language != target]
        if tasks := getattr(self._config, "task_specific_params", None):
            return [language for language in others if f"translation_{language}_to_{target}" in tasks]
        source, written = (getattr(self.tokenizer, side, None) for side in ("source_lang", "target_lang"))
        if written in others:
            return []
        return [source] if source in others else others

    def target_prefix(self, target: str) -> list[str]:
        return [] if self._config.model_type in ("marian", *PROMPTED) else self._tag(target, required=True)

    def source_tokens(self, segment: str, source: str, target: str) -> list[str]:
        return self._framed(self._written(segment, source), source, target)

    def target_tokens(self, segment: str, target: str) -> list[str]:
        side = "text_target" if self._config.model_type == "marian" else "text"  # Marian cuts each side its own way.
        ids = self.tokenizer(**{side: self._written(segment, target)}, add_special_tokens=False)["input_ids"]
        return [*self.target_prefix(target), *self.tokenizer.convert_ids_to_tokens(ids), self.tokenizer.eos_token]

    def longest_output(self, input_tokens: int) -> int:
        return min(self._positions - 1, 2 * input_tokens + 20)

    def output(self, parts: Sequence[Sequence[str]], segment: str) -> str:
        text = " ".join(" ".join(self.tokenizer.convert_tokens_to_string(list(part)) for part in parts).split())
        text = _STAND_IN.sub(r"<ph\1>", text)
        return text.replace(BAR, SEPARATOR) if SEPARATOR in segment else text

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
        text = PLACEHOLDER.sub(rf"{STAND_IN}\1", f" {BAR} ".join(sentences))
        return self._signs.plain(text.translate(_PLAIN_APOSTROPHES))

    def _framed(self, text: str, source: str, target: str) -> list[str]:
        if self._config.model_type in PROMPTED:
            tag, text = [], f"translate {english_name(source)} to {english_name(target)}: {text}"
        elif self._config.model_type == "marian":
            tag = self._tag(target, required=False)
        else:
            tag = self._tag(source, required=True)
        ids = self.tokenizer.encode(text, add_special_tokens=False)
        return [*tag, *self.tokenizer.convert_ids_to_tokens(ids), self.tokenizer.eos_token]

    def _tag(self, language: str, required: bool) -> list[str]:
        tags = [tag for tag in wording(language)["model_tags"] if tag in self._vocabulary]
        if required and not tags:
            raise InputError(f"{self._origin} has no tag for the language {language}. Choose another model.")
        return tags[:1]

    def _knows(self, character: str) -> bool:
        # A tokenizer may lack a character, or replace it: `™` by `TM`.
        tokens = self.tokenizer.convert_ids_to_tokens(self.tokenizer.encode(character, add_special_tokens=False))
        return self.tokenizer.unk_token not in tokens and "".join(tokens).lstrip("▁") == character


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
