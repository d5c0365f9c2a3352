"""A sentence with its facts, as a model gets it, and the faults in what comes back."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from joblingua.text.documents import Segment
from joblingua.text.masking import PLACEHOLDER, placeholder
from joblingua.text.quantities import stated_units
from joblingua.text.truecasing import is_shouted
from joblingua.translator.glossary import Glossary
from joblingua.translator.guards.facts import (
    Fact,
    find_characters,
    find_names,
    find_templates,
    plain_text,
    without_overlaps,
)
from joblingua.translator.guards.inclusive import BOTH, base_forms, find_markers
from joblingua.translator.guards.quantities import find_quantities
from joblingua.translator.wording import wording

HEADING_WORDS = 12

_DIGITS = re.compile(r"\d+")
# A sign that makes one number of two, as in `0,5` for `0-5`.
_JOINT = re.compile(r"(?<=[\d>])[.,’'](?=\d|<ph)")


def find_facts(
    segment: Segment, language: str, knows: Callable[[str], bool], glossary: Glossary | None = None
) -> tuple[str, list[Fact]]:
    """A segment's plain text and its facts, in order."""
    text, contacts = plain_text(segment)
    terms = (Fact("term", m.start, m.end, m.german) for m in (glossary.find(text, language) if glossary else ()))
    # A plain number gives way to the word around it that the model cannot spell.
    numbers = list(find_quantities(text, language))
    found = chain(find_templates(text), contacts, terms, find_names(text), find_markers(text))
    found = chain(found, (fact for fact in numbers if fact.hidden), find_characters(text, knows), numbers)
    return text, without_overlaps(len(text), found)


@dataclass(frozen=True)
class Guarded:
    segment: Segment
    """The source: its line and bullet."""
    language: str
    text: str
    facts: tuple[Fact, ...]
    ending: str = ""
    """A gender marker that follows the translation."""

    @classmethod
    def of(cls, segment: Segment, language: str, knows: Callable[[str], bool], glossary: Glossary) -> "Guarded":
        simple = replace(segment, text=base_forms(segment.text, language))
        text, facts = find_facts(simple, language, knows, glossary)
        ending = ""
        if facts and facts[-1].kind == "marker" and facts[-1].end == len(text):
            marker = facts.pop()
            text, ending = text[: marker.start].rstrip(" -–,"), marker.german
        elif simple != segment and _is_heading(text) and all(fact.kind != "marker" for fact in facts):
            # The model writes the masculine, and the title has to stay open to all.
            ending = BOTH
        return cls(segment, language, text, tuple(fact for fact in facts if fact.end <= len(text)), ending)

    def hiding(self, everything: bool = False, but: str = "") -> tuple[Segment, list[Fact]]:
        """The text with placeholders, and the facts behind them. Plain numbers stay unless `everything` is hidden."""
        hidden = [fact for fact in self.facts if (fact.hidden or everything) and fact.kind != but]
        parts, position = [], 0
        for number, fact in enumerate(hidden, 1):
            parts += [self.text[position : fact.start], placeholder(number)]
            position = fact.end
        text = "".join(parts) + self.text[position:]
        return replace(self.segment, text=text, masks=tuple(fact.german for fact in hidden)), hidden

    def finish(self, german: Segment, swiss_spelling: bool) -> Segment:
        """Give a heading its capitals back, and its marker. Facts keep their spelling."""
        text = german.text.replace("ß", "ss") if swiss_spelling else german.text
        if is_shouted(self.hiding()[0].text):
            text = re.sub(r"<PH(\d+)>", r"<ph\1>", text.upper())
        return replace(german, text=f"{text} {self.ending}".strip())


def keeps_facts(source: str, german: str, hidden: Sequence[Fact], language: str) -> bool:
    """Whether a masked translation has each placeholder once, the numbers in their order, and no other number or
    currency than its source."""
    numbers = [int(number) for number in PLACEHOLDER.findall(german)]
    if sorted(numbers) != list(range(1, len(hidden) + 1)):
        return False
    # `from <ph2> to <ph1>` has both bounds, and is wrong.
    bounds = [number for number in numbers if hidden[number - 1].values]
    if bounds != sorted(bounds) or (re.search(r"\d<ph|>\d|><", german) and not re.search(r"\d<ph|>\d|><", source)):
        return False
    if len(_JOINT.findall(german)) > len(_JOINT.findall(source)):
        return False
    source, german = (PLACEHOLDER.sub(" ", text) for text in (source, german))
    stated, written = _DIGITS.findall(source), _DIGITS.findall(german)
    if stated != written:
        lost, invented = Counter(stated) - Counter(written), Counter(written) - Counter(stated)
        before, after = _number_words(source, language), _number_words(german, "de")
        # A word stands for a digit only if the other side does not have that word too.
        if not (lost or invented) or lost - (after - before) or invented - (before - after):
            return False
    currencies = stated_units(german)
    return not currencies or currencies <= stated_units(source)


def changed_pay_terms(source: str, german: str, language: str) -> list[str]:
    """The periods, and gross or net, that only one of a sentence and its translation states."""
    stated, written = (
        {name for name, pattern in _pay_terms(code).items() if pattern.search(text)}
        for text, code in ((source, language), (german, "de"))
    )
    return sorted(stated ^ written)


def _is_heading(text: str) -> bool:
    return len(text.split()) <= HEADING_WORDS and not text.endswith((".", "!", "?", ":", ";", ","))


def _number_words(text: str, language: str) -> Counter[str]:
    """How often the text spells each small number out, by its digits."""
    words = enumerate(wording(language)["number_words"])
    return Counter({str(number): len(re.findall(rf"\b(?:{word})\b", text, re.IGNORECASE)) for number, word in words})


@cache
def _pay_terms(language: str) -> dict[str, re.Pattern[str]]:
    patterns = wording(language)["pay_terms"]
    return {name: re.compile(rf"(?<![^\W\d])(?:{words})\b", re.IGNORECASE) for name, words in patterns.items()}
