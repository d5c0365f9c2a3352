"""Raw parallel tables to clean pairs: aligned, masked, filtered, truecased, and free of held-out text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from joblingua.errors import InputError
from joblingua.tally import Tally
from joblingua.text.documents import Segment, split_document
from joblingua.text.markup import one_line, strip_markup
from joblingua.text.masking import PLACEHOLDER, mask, placeholder, renumber
from joblingua.text.repair import REPLACEMENT_CHARACTER, Repairer
from joblingua.text.truecasing import Truecaser
from joblingua.text.words import comparison_key
from joblingua.translator.ads import GERMAN
from joblingua.translator.pairs import Pair
from joblingua.translator.splits import Split, draw_split, parse_split

MAX_WORDS = 120
MAX_LENGTH_RATIO = 2.5
LENGTH_SLACK = 15  # characters, so that `IT` may be `informatique`
GENERIC_DEV_ROWS = 1000
GENERIC_DEV_SHARE = 0.05

Rows = Sequence[Mapping[str, str]]


@dataclass(frozen=True)
class _Document:
    """One row: its segments in each language that it has."""

    number: int
    split: Split
    segments: dict[str, list[Segment]]


def clean_corpora(
    tables: Mapping[str, Rows],
    languages: Sequence[str],
    held_out: set[str],
    spacy_pipelines: Mapping[str, str],
    seed: int,
) -> tuple[dict[str, tuple[list[Pair], Tally]], dict[str, Truecaser]]:
    """Clean the `generic`, `domain` and `terms` tables, and learn each language's truecaser from their training text.

    `held_out` holds the comparison keys of the dev and test ads. Tallies count pairs, and rows that give none.
    """
    documents = {name: list(_parse(name, rows, [GERMAN, *languages], seed)) for name, rows in tables.items()}
    every = [document for table in documents.values() for document in table]
    held_out = held_out | {
        comparison_key(segment.text)
        for document in every
        if document.split is not Split.TRAIN
        for segments in document.segments.values()
        for segment in segments
    }
    repairers = {
        language: Repairer(language, _training_text(every, language, held_out), spacy_pipelines.get(language))
        for language in [GERMAN, *languages]
    }
    corpora = {name: _clean(name, table, repairers, held_out) for name, table in documents.items()}
    _require_generic(corpora["generic"][0], languages)
    return corpora, {language: repairer.truecaser for language, repairer in repairers.items()}


def length_ratio(one: str, other: str) -> float:
    shorter, longer = sorted((len(one), len(other)))
    return (longer + LENGTH_SLACK) / (shorter + LENGTH_SLACK)


def _parse(name: str, rows: Rows, languages: Sequence[str], seed: int) -> Iterator[_Document]:
    splits = [parse_split(row["split"], row["origin"]) for row in rows]
    needs_dev = name == "generic" and Split.DEV not in splits
    dev_share = min(GENERIC_DEV_SHARE, GENERIC_DEV_ROWS / len(rows)) if needs_dev else 0
    for number, (row, split) in enumerate(zip(rows, splits, strict=True)):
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


def _training_text(documents: Iterable[_Document], language: str, held_out: set[str]) -> list[list[str]]:
    return [
        [segment.text for segment in document.segments[language] if comparison_key(segment.text) not in held_out]
        for document in documents
        if document.split is Split.TRAIN and language in document.segments
    ]


def _clean(
    name: str, documents: Iterable[_Document], repairers: Mapping[str, Repairer], held_out: set[str]
) -> tuple[list[Pair], Tally]:
    tally, pairs = Tally(), []
    seen: set[tuple[str, ...]] = set()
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
                identity = (language, document.split, *keys)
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
                    pairs.append(Pair(language, left.text, text, document.split.value, document.number, position))
    tally.keep(len(pairs))
    return pairs, tally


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


def _require_generic(pairs: Sequence[Pair], languages: Sequence[str]) -> None:
    trained = {pair.language for pair in pairs if pair.split == Split.TRAIN}
    if missing := [language for language in languages if language not in trained]:
        raise InputError(
            f"generic has no usable training pair of de and {missing[0]}. "
            f"Add that column, or take {missing[0]} out of translator.languages."
        )
    if not any(pair.split == Split.DEV for pair in pairs):
        raise InputError("generic is too small to hold rows back for validation. Give some rows the split dev.")
