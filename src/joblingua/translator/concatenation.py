"""Two consecutive segments of one document, joined by `<seg>` (thesis, section 5.2.2)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from joblingua.text.masking import PLACEHOLDER, renumber
from joblingua.translator.corpora.pairs import Pair
from joblingua.translator.engines.interface import SEPARATOR, Engine


def _offset(first: str) -> int:
    return max(map(int, PLACEHOLDER.findall(first)), default=0)


def _join(first: str, second: str) -> str:
    return f"{first} {SEPARATOR} {renumber(second, _offset(first))}"


def concatenate_pairs(pairs: Iterable[Pair], fits: Callable[[str, str], bool]) -> Iterator[Pair]:
    """Every pair joined with the next of its document, where the model can take both. The others stay single."""
    for (language, _), group in groupby(pairs, lambda pair: (pair.language, pair.document)):
        document = list(group)
        single = {pair.position: pair for pair in document}
        for first, second in pairwise(document):
            german, foreign = _join(first.german, second.german), _join(first.foreign, second.foreign)
            if second.position == first.position + 1 and fits(german, language) and fits(foreign, language):
                yield first._replace(german=german, foreign=foreign)
                single.pop(first.position, None)
                single.pop(second.position)
        yield from single.values()


def translate_documents(
    engine: Engine, documents: Sequence[Sequence[str]], source: str, target: str
) -> list[list[str]]:
    """Translate each document's segments, two at a time where the engine takes them so, and never across documents.

    Where the model does not return two parts for two segments, both are translated again alone. So the result has
    exactly one translation for each segment.
    """
    couples: dict[tuple[int, int], str] = {}
    for number, document in enumerate(documents):
        position = 0
        while position + 1 < len(document):
            joined = _join(document[position], document[position + 1])
            if engine.joins(joined, source):
                couples[number, position] = joined
                position += 1
            position += 1
    done: dict[tuple[int, int], str] = {}
    for (number, position), text in zip(couples, engine.translate(list(couples.values()), source, target), strict=True):
        parts = [part.strip() for part in text.split(SEPARATOR)]
        if len(parts) == 2 and all(parts):
            done[number, position] = parts[0]
            done[number, position + 1] = renumber(parts[1], -_offset(documents[number][position]))
    singles = {
        (number, position): segment
        for number, document in enumerate(documents)
        for position, segment in enumerate(document)
        if (number, position) not in done
    }
    done.update(zip(singles, engine.translate(list(singles.values()), source, target), strict=True))
    return [[done[number, position] for position in range(len(document))] for number, document in enumerate(documents)]
