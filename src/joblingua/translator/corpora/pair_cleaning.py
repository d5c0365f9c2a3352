"""Raw parallel tables to clean pairs: aligned, masked, filtered, truecased, and free of held-out text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from joblingua.languages import GERMAN
from joblingua.tally import Tally
from joblingua.text.documents import Segment, split_document
from joblingua.text.markup import one_line, strip_markup
from joblingua.text.masking import PLACEHOLDER, mask, placeholder, renumber
from joblingua.text.repair import REPLACEMENT_CHARACTER, Repairer
from joblingua.text.truecasing import Truecaser
from joblingua.text.words import comparison_key
from joblingua.translator.corpora.pairs import Pair, write_pairs
from joblingua.translator.corpora.splits import Split, draw_split, parse_split
from joblingua.translator.corpora.spooling import SeenTexts, Spool

MAX_WORDS = 120
MAX_LENGTH_RATIO = 2.5
LENGTH_SLACK = 15  # characters, so that `IT` may be `informatique`
GENERIC_DEV_ROWS = 1000
GENERIC_DEV_SHARE = 0.05

Rows = Callable[[], Iterable[Mapping[str, str]]]
"""Starts a pass over a table."""


class _Document(NamedTuple):
    """One row: its segments in each language that it has."""

    number: int
    split: Split
    segments: dict[str, list[Segment]]


def clean_corpora(
    tables: Mapping[str, Rows],
    outputs: Mapping[str, Path],
    languages: Sequence[str],
    held_out: set[str],
    spacy_pipelines: Mapping[str, str],
    seed: int,
) -> tuple[dict[str, Tally], dict[str, Truecaser]]:
    """Clean the `generic`, `domain` and `terms` tables into `outputs`, and learn truecasers from their training text.

    `held_out` holds the comparison keys of the dev and test ads. Tallies count pairs, and rows that give none. Memory
    grows with the vocabulary and the held-out text; the corpora pass through scratch files beside the outputs.
    """
    held_out, languages = set(held_out), [GERMAN, *languages]
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=next(iter(outputs.values())))))
        spools = {name: stack.enter_context(closing(Spool(scratch / name))) for name in [*tables, *languages]}
        for name, rows in tables.items():
            for document in _parse(name, rows, languages, seed):
                sides = {code: [(s.text, s.masks) for s in segments] for code, segments in document.segments.items()}
                spools[name].append([document.number, document.split, sides])
                if document.split is not Split.TRAIN:
                    held_out.update(comparison_key(text) for side in sides.values() for text, _ in side)
        for _, split, sides in chain.from_iterable(spools[name] for name in tables):
            for code, side in sides.items() if split == Split.TRAIN else ():
                spools[code].append([text for text, _ in side if comparison_key(text) not in held_out])
        repairers = {code: Repairer(code, spools[code], spacy_pipelines.get(code)) for code in languages}
        tallies = {name: Tally() for name in tables}
        for name, tally in tallies.items():
            seen = stack.enter_context(closing(SeenTexts(scratch / f"{name}.seen")))
            write_pairs(outputs[name], _clean(name, _documents(spools[name]), repairers, held_out, seen, tally))
    return tallies, {language: repairer.truecaser for language, repairer in repairers.items()}


def length_ratio(one: str, other: str) -> float:
    shorter, longer = sorted((len(one), len(other)))
    return (longer + LENGTH_SLACK) / (shorter + LENGTH_SLACK)


def _parse(name: str, rows: Rows, languages: Sequence[str], seed: int) -> Iterator[_Document]:
    splits = Counter(parse_split(row["split"], row["origin"]) for row in rows())
    needs_dev = name == "generic" and Split.DEV not in splits
    dev_share = min(GENERIC_DEV_SHARE, GENERIC_DEV_ROWS / splits.total()) if needs_dev else 0
    for number, row in enumerate(rows()):
        split = parse_split(row["split"], row["origin"])
        segments = {
            language: parts
            for language in languages
            if row[language] and (parts := _segments(name, row[language], language))
        }
        yield _Document(number, split or draw_split(comparison_key(row[GERMAN]), seed, dev_share, 0), segments)


def _segments(name: str, cell: str, language: str) -> list[Segment]:
    if name == "domain":
        return split_document(strip_markup(cell), language)
    masked = mask(one_line(strip_markup(cell) if "<" in cell or "&" in cell else cell))
    return [Segment(masked.text, masked.values)] if masked.text else []


def _documents(spool: Spool) -> Iterator[_Document]:
    for number, split, sides in spool:
        segments = {code: [Segment(text, tuple(masks)) for text, masks in side] for code, side in sides.items()}
        yield _Document(number, Split(split), segments)


def _clean(
    name: str,
    documents: Iterable[_Document],
    repairers: Mapping[str, Repairer],
    held_out: set[str],
    seen: SeenTexts,
    tally: Tally,
) -> Iterator[Pair]:
    for document in documents:
        if GERMAN not in document.segments or len(document.segments) == 1:
            tally.drop("row without German and a translated language")
            continue
        sides = {
            language: _truecased(segments, repairers[language], tally, repair=name == "domain")
            for language, segments in document.segments.items()
        }
        german_side = sides.pop(GERMAN)
        for language, foreign_side in sides.items():
            for position, (german, foreign) in enumerate(_align(german_side, foreign_side, tally)):
                keys = [comparison_key(part.text) for part in (*german, *foreign)]
                identity = "\n".join((language, document.split, *keys))
                left, right = _merge(german), _merge(foreign)
                if document.split is Split.TRAIN and not held_out.isdisjoint(keys):
                    tally.drop("dev or test text")
                elif identity in seen:
                    tally.drop("duplicate")
                elif fault := _fault(left, right, may_be_equal=name == "terms"):
                    tally.drop(fault)
                else:
                    seen.add(identity)
                    text = _numbered_like(left, right)
                    tally.keep()
                    yield Pair(language, left.text, text, document.split.value, document.number, position)


def _truecased(segments: list[Segment], repairer: Repairer, tally: Tally, repair: bool) -> list[Segment]:
    # One sentence or term is too little to tell lost capitals or umlauts from its proper spelling.
    texts = [segment.text for segment in segments]
    texts = repairer.repair(texts, tally) if repair else texts
    return [Segment(repairer.truecaser.normalise(text), old.masks) for text, old in zip(texts, segments, strict=True)]


def _align(german: list[Segment], foreign: list[Segment], tally: Tally) -> list[tuple[list[Segment], list[Segment]]]:
    """Sentence by sentence where both sides have as many, and otherwise the document as one pair."""
    if len(german) == len(foreign):
        return [([left], [right]) for left, right in zip(german, foreign, strict=True)]
    tally.note("document not split: sentence counts differ")
    return [(german, foreign)]


def _merge(segments: list[Segment]) -> Segment:
    merged, *others = segments
    for other in others:
        merged = Segment(f"{merged.text} {renumber(other.text, len(merged.masks))}", merged.masks + other.masks)
    return merged


def _fault(german: Segment, foreign: Segment, may_be_equal: bool) -> str | None:
    texts = (german.text, foreign.text)
    if any(REPLACEMENT_CHARACTER in text for text in texts):
        return "holds U+FFFD"
    if max(text.count(" ") for text in texts) >= MAX_WORDS:
        return "too long"
    if length_ratio(*texts) > MAX_LENGTH_RATIO:
        return "lengths differ too much"
    if not may_be_equal and german.text.casefold() == foreign.text.casefold():
        return "untranslated copy"
    if len(german.masks) != len(foreign.masks):
        return "contact details differ"
    return None


def _numbered_like(german: Segment, foreign: Segment) -> str:
    """The foreign text, with each contact detail under the number that it has on the German side."""
    if sorted(set(german.masks)) != sorted(foreign.masks):
        return foreign.text
    return PLACEHOLDER.sub(
        lambda match: placeholder(german.masks.index(foreign.masks[int(match[1]) - 1]) + 1), foreign.text
    )
