"""A user's file together with how to read it, and its bytes, text and lines."""

import codecs
import gzip
import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import IO, Any, cast

from joblingua.errors import InputError
from joblingua.files import limits

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Source:
    """Equal sources read equal files alike, and the `repr` is the same in every process."""

    path: Path
    format: str | None = None
    """One of `joblingua.files.reading.FORMATS`. By default the extension decides."""
    encoding: str | None = None
    """By default UTF-8, or what an XML file declares."""
    records: str | None = None
    """The path to the records in JSON or XML, such as `message.jobs`, or the name of a workbook's sheet."""
    mapping: tuple[tuple[str, str], ...] = ()
    """Pairs of a column and the header or nested path that holds it. The paths of one column are joined."""
    defaults: tuple[tuple[str, str], ...] = ()
    """Pairs of a column and the value for its empty or absent cells."""
    empty: tuple[str, ...] = ()
    """Cells that mean "nothing", in any letter case."""
    label: str = ""
    """What messages call the file, if not by its path."""
    rows: Iterable[Mapping[str, Any]] | None = field(default=None, repr=False, compare=False)
    """Records in memory, which are read in place of a file. Empty ones count too."""
    preset: str | None = None
    """The name of a built-in preset, or the path of a team's own. By default, a known export is recognised."""
    suggested: tuple["Source", ...] = field(default=(), repr=False, compare=False)
    """Other files' options, such as a project's. Those that fit this file's headers fill in what is not given here."""

    def __post_init__(self) -> None:
        try:
            "a".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{self}: --encoding {self.encoding} is not known. Use a name such as utf-8, cp1252 or utf-16."
            ) from error

    @classmethod
    def of(cls, file: "Readable") -> "Source":
        return file if isinstance(file, Source) else cls(Path(file))

    def __str__(self) -> str:
        return self.label or ("standard input" if self.is_stdin else str(self.path))

    @property
    def is_stdin(self) -> bool:
        return self.path == STANDARD_INPUT

    @property
    def name(self) -> str:
        """The short name that starts a row's place."""
        return self.label or self.path.name

    @property
    def unpacked(self) -> Path:
        """The path without a final `.gz`."""
        return self.path.with_suffix("") if self.path.suffix.lower() == ".gz" else self.path

    def open_bytes(self) -> IO[bytes]:
        return self.path.open("rb") if self.unpacked == self.path else cast(IO[bytes], _BoundedGzip(self.path))

    def open_text(self, data: IO[bytes] | None = None, newline: str | None = None) -> IO[str]:
        """The file's text, or that of `data` in the file's encoding. A byte-order mark is no part of it."""
        encoding = codecs.lookup(self.encoding or "utf-8").name
        return io.TextIOWrapper(
            data or self.open_bytes(), "utf-8-sig" if encoding == "utf-8" else encoding, newline=newline
        )

    def undecodable(self) -> InputError:
        return InputError(
            f"{self} is not {self.encoding or 'UTF-8'} text. Save it as UTF-8 (in Excel: CSV UTF-8), or name its "
            "encoding with --encoding: cp1252 for Excel's plain CSV, utf-16 for its Unicode text."
        )


Readable = Source | str | PathLike[str]


def bounded_lines(file: IO[str], name: str) -> Iterator[str]:
    """The lines of `file`, of which none is held in memory beyond the limit."""
    for number, line in enumerate(iter(partial(file.readline, limits.MAX_RECORD_CHARACTERS + 1), ""), 1):
        if len(line) > limits.MAX_RECORD_CHARACTERS:
            raise limits.too_long(f"{name}, line {number}", "the line", limits.MAX_RECORD_CHARACTERS)
        yield line


class _BoundedGzip(gzip.GzipFile):
    """Unlike a zip, a gzip file does not state its size, so it is measured as it is read."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._packed, self._unpacked = path.stat().st_size, 0

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return b"".join(iter(partial(self.read1, 1 << 20), b""))
        return self._counted(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._counted(super().read1(size))

    def _counted(self, data: bytes) -> bytes:
        self._unpacked += len(data)
        limits.check_unpacked_size(self.name, self._packed, self._unpacked)
        return data
