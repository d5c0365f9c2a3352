"""The ways in which a sentence can be put to a model."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from joblingua.languages import GERMAN
from joblingua.text.documents import Segment
from joblingua.text.figures import blanked
from joblingua.text.masking import PLACEHOLDER, placeholder
from joblingua.text.truecasing import capitalise_start
from joblingua.text.words import WORD
from joblingua.translator.guards.facts import Fact, is_link, is_picture
from joblingua.translator.guards.guarded import Guarded
from joblingua.translator.guards.plain import in_small_letters
from joblingua.translator.guards.quantities import find_quantities
from joblingua.translator.wording import wording

WORDS_OF_A_CLAUSE = 4

# A mark that ends a clause, or the capital where a list has lost its line breaks.
_HARD_BREAK = re.compile(r"( ?[:;] | [-–—|*] |(?<=[a-z]{2}[.!?]) (?=[A-Z]))")
_SOFT_BREAK = re.compile(r"(, |(?<=[a-z]{4}) (?=[A-Z][a-z]{3,} [a-z]))")
_ASIDE = re.compile(r" ?\(<ph(\d+)>\)| ?<ph(\d+)>")
_LAST_MARKS = re.compile(r"[.!?:;,]*$")


@dataclass(frozen=True)
class Attempt:
    source: Segment
    """The masked sentence, against which the answer is checked."""
    hidden: list[Fact]
    inputs: tuple[str, ...]
    assemble: Callable[[Sequence[str]], str]
    """Makes one masked translation of the model's outputs. It is empty if they are of no use."""
    other_beam: bool = False


Way = Callable[[Guarded, bool], Attempt]
"""Its second argument says whether plain numbers are hidden too."""


def whole(sentence: Guarded, everything: bool) -> Attempt:
    return _in_parts(sentence, everything, lambda text: [text])


def with_other_beam(sentence: Guarded, everything: bool) -> Attempt:
    return replace(whole(sentence, everything), other_beam=True)


def with_lead_in(sentence: Guarded, everything: bool) -> Attempt:
    """In small letters and after `For example:`, a heading is running text, which models do not copy."""
    return _led_in(_in_parts(sentence, everything, lambda text: [text], all_asides=True), sentence.language)


def in_clauses(sentence: Guarded, everything: bool) -> Attempt:
    return _in_parts(sentence, everything, _clauses, all_asides=True)


def in_clauses_with_lead_in(sentence: Guarded, everything: bool) -> Attempt:
    return _led_in(in_clauses(sentence, everything), sentence.language)


def with_facts_shown(sentence: Guarded, everything: bool) -> Attempt:
    """As the model would get it without guards. That counts if the reader finds each fact in the answer."""
    source, hidden = sentence.hiding()
    shown = {
        n: fact for n, fact in enumerate(hidden, 1) if fact.kind not in ("contact", "template", "term", "character")
    }

    def show(match: re.Match[str]) -> str:
        fact = shown.get(int(match[1]))
        return sentence.text[fact.start : fact.end] if fact else match[0]

    def hide(outputs: Sequence[str]) -> str:
        german = outputs[0]
        for number, fact in shown.items():
            if place := _find(fact, sentence.text[fact.start : fact.end], german):
                german = german[: place[0]] + placeholder(number) + german[place[1] :]
        is_repeated = any(_find(fact, sentence.text[fact.start : fact.end], german) for fact in shown.values())
        return "" if is_repeated else german

    return Attempt(source, hidden, (PLACEHOLDER.sub(show, source.text),), hide)


def _find(fact: Fact, written: str, german: str) -> tuple[int, int] | None:
    german = blanked(german, [match.span() for match in PLACEHOLDER.finditer(german)])
    for found in find_quantities(german, GERMAN):
        if found.german == fact.german:
            return found.start, found.end
    copy = re.search(rf"(?<![\w.,])(?:{re.escape(fact.german)}|{re.escape(written)})(?!\w|[.,][0-9])", german)
    return copy.span() if copy else None


def _in_parts(
    sentence: Guarded, everything: bool, split: Callable[[str], list[str]], all_asides: bool = False
) -> Attempt:
    """`split` gives the parts with the marks between them. Only the parts that have words are translated."""
    source, hidden = sentence.hiding(everything)
    opening, text, closing = _without_asides(source.text, hidden, all_asides)
    parts = split(text)
    worded = [index for index, part in enumerate(parts) if WORD.search(part)]

    def assemble(outputs: Sequence[str]) -> str:
        german = list(parts)
        for index, output in zip(worded, outputs, strict=True):
            if not WORD.search(output):
                return ""
            # A model ends each part as if it were a sentence.
            is_inside = index < len(parts) - 1 and not parts[index].endswith(".")
            german[index] = output.rstrip(" .") if is_inside else output
        return opening + _closed("".join(german), closing, source.text)

    return Attempt(source, hidden, tuple(parts[index] for index in worded), assemble)


def _without_asides(text: str, hidden: list[Fact], all_of_them: bool) -> tuple[str, str, str]:
    """Pictures and bracketed contacts are no part of the grammar, and models stumble over their placeholders.

    Those at the edges are taken off, and a sentence's only link. This gives the start, the rest and the end.
    """
    opening, rest, closing, position = "", "", "", 0
    links = sum(map(is_link, hidden))
    for match in _ASIDE.finditer(text):
        fact = hidden[int(match[1] or match[2]) - 1]
        if not (is_picture(fact) or (match[1] and fact.kind == "contact")):
            continue
        is_last = not re.search(r"\w", text[match.end() :])
        if not (rest + text[position : match.start()]).strip():
            opening += text[position : match.end()]
        elif all_of_them or is_last or (is_link(fact) and links == 1):
            rest += text[position : match.start()]
            closing += match[0]
        else:
            continue
        position = match.end()
    rest += text[position:]
    return opening + rest[: len(rest) - len(rest.lstrip())], rest.strip(), closing


def _closed(german: str, closing: str, source: str) -> str:
    """What was taken off the end stands before the full stop if it did in the source."""
    marks = _LAST_MARKS.search(german) if closing and not source.endswith((">", ")")) else None
    return german[: marks.start()] + closing + marks[0] if marks else german + closing


def _clauses(text: str) -> list[str]:
    parts: list[str] = []
    for index, part in enumerate(_HARD_BREAK.split(text)):
        parts += [part] if index % 2 else _at_commas(part)
    return parts


def _at_commas(text: str) -> list[str]:
    """The items of a list stay together until they are as long as a clause."""
    parts = _SOFT_BREAK.split(text)
    joined = parts[:1]
    for mark, part in zip(parts[1::2], parts[2::2], strict=True):
        is_in_brackets = joined[-1].count("(") > joined[-1].count(")")
        if is_in_brackets or min(len(joined[-1].split()), len(part.split()) + 1) < WORDS_OF_A_CLAUSE:
            joined[-1] += mark + part
        else:
            joined += [mark, part]
    return joined


def _led_in(attempt: Attempt, language: str) -> Attempt:
    lead_in = wording(language).get("lead_in", "")
    translated = re.compile(f"{wording(GERMAN)['lead_in']} *" if lead_in else "", re.IGNORECASE)

    def assemble(outputs: Sequence[str]) -> str:
        parts = []
        for given, output in zip(attempt.inputs, outputs, strict=True):
            if not (lead := translated.match(output)):
                return ""
            part = output[lead.end() :]
            parts.append(capitalise_start(part) if given[0].isupper() else part)
        return attempt.assemble(parts)

    inputs = tuple(lead_in + in_small_letters(text, language) for text in attempt.inputs)
    return replace(attempt, inputs=inputs, assemble=assemble)
