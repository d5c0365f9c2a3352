"""The record elements of an XML file, one at a time. No entity is expanded, and nothing is fetched."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from joblingua.errors import InputError
from joblingua.files import limits
from joblingua.files.source import Source

CHUNK = 1 << 16
# An element costs memory though it holds no text.
ELEMENT_CHARACTERS = 16


@dataclass(frozen=True)
class Found:
    element: Element
    line: int
    language: str
    """What the nearest element above it states."""
    is_chosen: bool
    """If not, it is a child of the root with no chosen element in it."""


def read_elements(source: Source, choose: Callable[[Sequence[str]], bool]) -> Iterator[Found]:
    """The outermost elements for whose path of tags `choose` holds, and the root's other children.

    Tags and attributes lose their namespace. What has been yielded is forgotten.
    """
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    collector = _Collector(source, choose, lambda: parser.parser.CurrentLineNumber)
    parser = XMLParser(target=collector, forbid_entities=True, forbid_external=True)
    file: IO[Any] = source.open_text() if source.encoding else source.open_bytes()
    try:
        with file:
            chunk = file.read(CHUNK).lstrip() if source.encoding else file.read(CHUNK).lstrip(b" \t\r\n")
            while chunk:
                # The parser holds a tag or comment back until it ends, so the collector cannot measure it.
                collector.unparsed += len(chunk)
                parser.feed(chunk)
                if collector.unparsed > limits.MAX_CELL_CHARACTERS + CHUNK:
                    raise limits.too_long(collector.place, "a tag or comment", limits.MAX_CELL_CHARACTERS)
                yield from collector.take()
                chunk = file.read(CHUNK)
        parser.close()
        yield from collector.take()
    except DefusedXmlException as error:
        raise InputError(
            f"{source} declares an XML entity, which is never expanded. Remove its DOCTYPE, and write the text out."
        ) from error
    except UnicodeError:
        raise
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(
            f"{source} is not well-formed XML: {error}. Write & and < as &amp; and &lt;, and put HTML in CDATA. "
            "If it is not in the encoding that it declares (by default UTF-8), name the right one with --encoding."
        ) from error


def language_of(element: Element) -> str:
    return element.get("lang") or element.get("language") or ""


class _Collector:
    """A parser's target that builds elements, and cuts each finished record out of the tree."""

    def __init__(self, source: Source, choose: Callable[[Sequence[str]], bool], line: Callable[[], int]) -> None:
        self._source, self._choose, self._line = source, choose, line
        self._builder = TreeBuilder()
        self._open: list[tuple[Element, int]] = []
        self._tags: list[str] = []
        self._found: list[Found] = []
        self._chosen_depth = 0
        self._holds_chosen = False
        self._size = self._text_size = self.unparsed = 0

    @property
    def place(self) -> str:
        return f"{self._source.name}, line {self._line()}"

    def take(self) -> list[Found]:
        found, self._found = self._found, []
        return found

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == limits.MAX_NESTING:
            raise limits.too_deep(self.place)
        self._tags.append(_local(tag))
        element = self._builder.start(self._tags[-1], {_local(name): value for name, value in attributes.items()})
        self._open.append((element, self._line()))
        if not self._chosen_depth and self._choose(self._tags):
            self._chosen_depth = len(self._open)
        self._text_size = 0
        self._grow(ELEMENT_CHARACTERS + sum(map(len, attributes.values())))

    def data(self, text: str) -> None:
        self._builder.data(text)
        self._text_size += len(text)
        if self._text_size > limits.MAX_CELL_CHARACTERS:
            raise limits.too_long(self.place, f"the text of <{self._tags[-1]}>", limits.MAX_CELL_CHARACTERS)
        self._grow(len(text))

    def end(self, tag: str) -> None:
        depth = len(self._open)
        self._builder.end(self._tags.pop())
        element, line = self._open.pop()
        is_chosen = depth == self._chosen_depth
        self._text_size = 0
        if not is_chosen and (self._chosen_depth or (depth != 2 and not self._holds_chosen)):
            return
        if is_chosen or not self._holds_chosen:
            language = next(filter(None, (language_of(above) for above, _ in reversed(self._open))), "")
            self._found.append(Found(element, line, language, is_chosen))
        if self._open:
            del self._open[-1][0][-1]
        self._chosen_depth = self._size = 0
        self._holds_chosen = depth > 2

    def close(self) -> None:
        """The parser calls this at the end of the file."""

    def _grow(self, characters: int) -> None:
        self._size += characters
        self.unparsed = 0
        if self._size > limits.MAX_RECORD_CHARACTERS:
            raise InputError(
                f"{self.place}: an element is larger than the limit of {limits.MAX_RECORD_CHARACTERS:,} characters "
                "for a record. If it holds many records, name their element with --records."
            )


def _local(name: str) -> str:
    return name.rpartition("}")[2]
