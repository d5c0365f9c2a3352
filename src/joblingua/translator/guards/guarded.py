"""A sentence with its facts, as a model gets it, and the faults in what comes back."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, pairwise

from joblingua.languages import GERMAN
from joblingua.text.documents import Segment
from joblingua.text.figures import blanked
from joblingua.text.masking import PLACEHOLDER, placeholder, unmask
from joblingua.text.quantities import stated_units
from joblingua.text.truecasing import is_shouted
from joblingua.text.units import measures
from joblingua.translator.glossary import Glossary
from joblingua.translator.guards.facts import (
    Fact,
    find_characters,
    find_names,
    find_targets,
    find_templates,
    plain_text,
    without_overlaps,
)
from joblingua.translator.guards.inclusive import BOTH, base_forms, find_markers
from joblingua.translator.guards.plain import plain_words, without_shouting
from joblingua.translator.guards.quantities import find_quantities
from joblingua.translator.wording import wording

HEADING_WORDS = 12

_DIGITS = re.compile(r"\d+")
# A sign that makes one number of two, as in `0,5` for `0-5`.
_JOINT = re.compile(r"(?<=[\d>])[.,’'](?=\d|<ph)")
_RANGE_WORDS = (" to ", " à ", " a ", " tot ")
_MISREAD_RANGE = re.compile(r"(?<=[\d>]) (?:nach|zu|an) (?=<ph)")
_TOUCHING = re.compile(r"\d<ph|>\d|><")


def find_facts(
    segment: Segment, language: str, knows: Callable[[str], bool], glossary: Glossary | None = None
) -> tuple[str, list[Fact]]:
    """A segment's plain text and its facts, in order."""
    text, contacts = plain_text(segment)
    terms = (Fact("term", m.start, m.end, m.german) for m in (glossary.find(text, language) if glossary else ()))
    # A template may hold a contact detail, but the `%C3%` of a link is none.
    templates = [t for t in find_templates(text) if not any(c.start <= t.start and t.end <= c.end for c in contacts)]
    as_written = [*find_targets(text), *templates, *contacts, *terms, *find_names(text), *find_markers(text)]
    # The digits of `%1$s` and of a phone number are no part of an amount beside them.
    numbers = list(find_quantities(blanked(text, [(fact.start, fact.end) for fact in as_written]), language))
    # A plain number gives way to the word around it that the model cannot spell.
    found = chain(as_written, (fact for fact in numbers if fact.hidden), find_characters(text, knows), numbers)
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
        base = base_forms(segment.text, language)
        text, facts = find_facts(
            replace(segment, text=_simplified(base, language, glossary)), language, knows, glossary
        )
        ending = ""
        if facts and facts[-1].kind == "marker" and facts[-1].end == len(text):
            marker = facts.pop()
            text, ending = text[: marker.start].rstrip(" -–,"), marker.german
        elif base != segment.text and _is_heading(text) and all(fact.kind != "marker" for fact in facts):
            # The model writes the masculine, and the title has to stay open to all.
            ending = BOTH
        return cls(segment, language, text, tuple(fact for fact in facts if fact.end <= len(text)), ending)

    @property
    def original(self) -> str:
        """The sentence as the ad has it."""
        return unmask(self.segment.text, self.segment.masks)

    @property
    def has_amount(self) -> bool:
        return any(fact.kind == "amount" for fact in self.facts)

    def is_kept_in(self, source: str, german: str, hidden: Sequence[Fact]) -> bool:
        """Whether a masked translation has the facts that were hidden, and those that the model saw."""
        exact = Counter(fact.german for fact in self.facts if fact.exact and fact not in hidden)
        has_exact = all(german.lower().count(words.lower()) >= count for words, count in exact.items())
        return has_exact and keeps_facts(source, german, hidden, self.language)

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
        """Give a heading its capitals back, and its marker. What was copied keeps its spelling."""
        text, masks = self._fitted(german), german.masks
        if swiss_spelling:
            units = {fact.german for fact in self.facts if fact.kind == "measure"}
            text = text.replace("ß", "ss")
            masks = tuple(value.replace("ß", "ss") if value in units else value for value in masks)
        if is_shouted(self.hiding()[0].text):
            text = _in_capitals(text)
        return replace(german, text=f"{text} {self.ending}".strip(), masks=masks)

    def _fitted(self, german: Segment) -> str:
        """A model cannot see what a placeholder stands for, so the small words around it are put right."""
        text = german.text
        numbers = [fact for fact in self.facts if fact.values or fact.kind == "time"]
        ranges = sum(self.text[low.end : high.start] in _RANGE_WORDS for low, high in pairwise(numbers))
        if ranges == len(_MISREAD_RANGE.findall(text)):
            text = _MISREAD_RANGE.sub(" bis ", text)
        for number, value in enumerate(german.masks, 1):
            if value.endswith(" Uhr"):
                text = re.sub(rf"\b(?:bei|an|am|auf|in)(?= {placeholder(number)})", "um", text)
                text = re.sub(rf"(?<={placeholder(number)}) Uhr\b", "", text)
            if value.endswith("."):
                text = text.replace(f"{placeholder(number)}.", placeholder(number))
        return text


def keeps_facts(source: str, german: str, hidden: Sequence[Fact], language: str) -> bool:
    """Whether a masked translation has each placeholder once, the numbers in their order, and no other number or
    currency than its source."""
    if not _keeps_placeholders(german, hidden) or _joins_numbers(source, german):
        return False
    source, german = (PLACEHOLDER.sub(" ", text) for text in (source, german))
    currencies = stated_units(german)
    return _keeps_digits(source, german, language) and (not currencies or currencies <= stated_units(source))


def changed_pay_terms(source: str, german: str, language: str) -> list[str]:
    """The periods, and gross or net, that only one of a sentence and its translation states."""

    def terms(text: str, code: str) -> set[str]:
        return {name for name, pattern in pay_term_patterns(code).items() if pattern.search(text)}

    stated, written = terms(source, language), terms(german, GERMAN)
    copied = terms(german, language)
    return sorted((stated - written - copied) | (written - stated))


@cache
def pay_term_patterns(language: str) -> dict[str, re.Pattern[str]]:
    patterns = wording(language)["pay_terms"]
    return {name: re.compile(rf"(?<![^\W\d])(?:{words})\b", re.IGNORECASE) for name, words in patterns.items()}


def _simplified(text: str, language: str, glossary: Glossary) -> str:
    """The text in plain words, but for its templates and glossary terms."""
    kept = [(fact.start, fact.end) for fact in find_templates(text)]
    kept += [(term.start, term.end) for term in glossary.find(text, language)]
    # An engine knows what to do with a whole sentence in capitals, which gets them back.
    is_heading = is_shouted(text)
    simple, position = "", 0
    for start, end in [*sorted(kept), (len(text), len(text))]:
        if start >= position:
            words = text[position:start]
            if is_heading:
                plain = plain_words(words, language)
                simple += words if plain == words else _in_capitals(plain)
            else:
                simple += plain_words(without_shouting(words, language), language)
            simple, position = simple + text[start:end], end
    return simple + text[position:]


def _in_capitals(masked: str) -> str:
    return re.sub(r"<PH(\d+)>", r"<ph\1>", masked.upper())


def _keeps_placeholders(german: str, hidden: Sequence[Fact]) -> bool:
    found = list(PLACEHOLDER.finditer(german))
    if sorted(int(match[1]) for match in found) != list(range(1, len(hidden) + 1)):
        return False
    facts = [hidden[int(match[1]) - 1] for match in found]
    # `from <ph2> to <ph1>` has both bounds, and is wrong.
    bounds = [fact.start for fact in facts if fact.values or fact.kind == "time"]
    # Models add the unit that they expect: `<ph1> Meter` for `30 feet`.
    ends = [match.end() for match, fact in zip(found, facts, strict=True) if fact.kind == "measure"]
    return bounds == sorted(bounds) and not any(measures(GERMAN).at(german, end)[0] for end in ends)


def _joins_numbers(source: str, german: str) -> bool:
    if _TOUCHING.search(german) and not _TOUCHING.search(source):
        return True
    return len(_JOINT.findall(german)) > len(_JOINT.findall(source))


def _keeps_digits(source: str, german: str, language: str) -> bool:
    stated, written = _DIGITS.findall(source), _DIGITS.findall(german)
    if stated == written:
        return True
    lost, invented = Counter(stated) - Counter(written), Counter(written) - Counter(stated)
    if not (lost or invented):  # They have changed places.
        return False
    # A word stands for a digit only if the other side does not have that word too.
    before, after = _number_words(source, language), _number_words(german, GERMAN)
    return not (lost - (after - before) or invented - (before - after))


def _is_heading(text: str) -> bool:
    return len(text.split()) <= HEADING_WORDS and not text.endswith((".", "!", "?", ":", ";", ","))


def _number_words(text: str, language: str) -> Counter[str]:
    """How often the text spells each small number out, by its digits."""
    words = enumerate(wording(language)["number_words"])
    return Counter({str(number): len(re.findall(rf"\b(?:{word})\b", text, re.IGNORECASE)) for number, word in words})
