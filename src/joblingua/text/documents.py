"""A document as masked segments that know their line, and back again."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from joblingua.text.masking import mask, unmask
from joblingua.text.segmenting import split_sentences

_BULLET = re.compile(r"(?:[•·▪●◦‣■□➢➤►✓✔\uf0a7\uf0b7] ?|[-–*>o] |\d{1,2}[.)] )(?=\S)")
_BULLET_IN_LINE = re.compile(r" (?=[•▪●➢➤►✓✔\uf0a7\uf0b7]|· )")


@dataclass(frozen=True)
class Segment:
    text: str
    """A sentence, heading or list item, with placeholders for contact details."""
    masks: tuple[str, ...] = ()
    line: int = 0
    bullet: str = ""


def split_document(text: str, language: str) -> list[Segment]:
    """The segments of plain text, as `strip_markup` returns it."""
    segments = []
    for number, line in enumerate(text.split("\n")):
        for item in _BULLET_IN_LINE.split(line):
            marker = _BULLET.match(item)
            bullet = marker[0] if marker else ""
            for sentence in split_sentences(item.removeprefix(bullet), language):
                masked = mask(sentence)
                segments.append(Segment(masked.text, masked.values, number, bullet))
                bullet = ""
    return segments


def join_document(segments: Iterable[Segment]) -> str:
    """The text, with its lines, bullets and contact details in place."""
    lines = {
        number: " ".join(segment.bullet + unmask(segment.text, segment.masks) for segment in line)
        for number, line in groupby(segments, lambda segment: segment.line)
    }
    return "\n".join(lines.get(number, "") for number in range(max(lines, default=-1) + 1))


def with_texts(segments: Sequence[Segment], texts: Iterable[str]) -> list[Segment]:
    return [replace(segment, text=text) for segment, text in zip(segments, texts, strict=True)]
