"""The phrase book and its plain-text format, which docs/write.md describes."""

import difflib
import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.atomic import new_file
from joblingua.languages import FOLDER, LANGUAGES
from joblingua.writer.shapes import SHAPES, Shape, shapes_matching

log = logging.getLogger(__name__)

FORMAT = 2
MAX_PHRASES_A_LINE = 1000
MAX_LINE_CHARACTERS = 10_000

_TITLE = "joblingua phrase book, format "
_OWN_WORDS = "own words"
_PART = re.compile(r"(<[^<>]+>)")
_DAMAGED = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")
_TRAITS = frozenset(trait for shape in SHAPES.values() for trait in shape.traits)
_ADVICE = """\
# Under each [language shape] heading stands one phrase a line. Add, change or remove any, but keep their {slots}.
# A phrase is skipped if it is untrue, or has a word that may promise more than the vacancy does. To vouch for a word,
# list it under a heading such as [en own words].
"""


@dataclass(frozen=True)
class Phrase:
    """Wording with slots. `origin` is where a person finds it, such as `book.txt, line 14`."""

    text: str
    origin: str = field(default="", compare=False)


@dataclass(frozen=True)
class PhraseBook:
    """The phrases of each language and shape, and by language the words that the book's editor vouches for."""

    phrases: Mapping[tuple[str, Shape], tuple[Phrase, ...]]
    own_words: Mapping[str, frozenset[str]] = field(default_factory=dict)


def write_book(path: Path, book: PhraseBook) -> None:
    """Write every phrase in full, sorted by language and shape, in the oldest format that has them all."""
    lines = [f"{_TITLE}{max((shape.format for _, shape in book.phrases), default=1)}", _ADVICE]
    for (language, shape), phrases in sorted(book.phrases.items()):
        lines += [f"[{language} {shape}]", *(phrase.text for phrase in phrases), ""]
    for language, words in sorted(book.own_words.items()):
        lines += [f"[{language} {_OWN_WORDS}]", *sorted(words), ""]
    with new_file(path) as draft:
        draft.write_text("\n".join(lines), encoding="utf-8")


def load_book(path: Path) -> PhraseBook | None:
    """The book in a file, in a release's folder or in its `writer` folder. None if the release trained no writer."""
    if not path.is_dir():
        return read_book(path)
    for folder in (path, path / "writer"):
        if (folder / "book.txt").is_file():
            return read_book(folder / "book.txt")
        if (folder / "skipped.json").is_file():
            log.info("%s holds no trained writer, so the bundled phrase book is used.", path)
            return None
    raise InputError(f"{path} holds no book.txt or writer/book.txt. Name a phrase book, or a release's folder.")


def read_book(path: Path) -> PhraseBook:
    """Read a phrase book, or raise `InputError` for a damaged one. Whether its phrases are true is judged on use."""
    blocks = _blocks(path)
    parts: dict[tuple[str, str], list[_Wording]] = {}
    own_words: dict[str, frozenset[str]] = {}
    phrases: dict[tuple[str, Shape], dict[Phrase, None]] = {}
    for block in blocks:
        if _PART.fullmatch(block.subject):
            parts.setdefault((block.language, block.subject), []).extend(_wordings(block))
    for block in blocks:
        if block.subject == _OWN_WORDS:
            own_words[block.language] = own_words.get(block.language, frozenset()).union(_words(block))
        elif not _PART.fullmatch(block.subject):
            for shape, phrase in _phrases(block, parts):
                phrases.setdefault((block.language, shape), {}).setdefault(phrase)
    return PhraseBook({key: tuple(found) for key, found in phrases.items()}, own_words)


@dataclass(frozen=True)
class _Block:
    """A heading, and the numbered lines under it."""

    path: Path
    number: int
    language: str
    subject: str
    lines: list[tuple[int, str]]
    format: int


@dataclass(frozen=True)
class _Wording:
    """One way to say a part, for the shapes that have `trait`."""

    trait: str
    text: str
    number: int


def _damage(path: Path, number: int, cause: str) -> InputError:
    return InputError(f"{path}, line {number}: {cause}")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save the phrase book as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read as a phrase book: {error.strerror}.") from error
    for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise _damage(path, number, f"it is longer than {MAX_LINE_CHARACTERS:,} characters. Shorten or remove it.")
        if _DAMAGED.search(line):
            raise _damage(
                path, number, "it holds a damaged character. Type the line again, or restore the phrase book."
            )
        line = re.sub(r"[ \t]+", " ", line.strip())
        if line and not line.startswith("#"):
            yield number, line


def _blocks(path: Path) -> list[_Block]:
    lines = _lines(path)
    number, title = next(lines, (1, ""))
    version = re.fullmatch(rf"{_TITLE}([1-9][0-9]{{0,5}})", title, re.IGNORECASE)
    if version is None:
        raise _damage(path, number, f'this is not a phrase book, which starts with "{_TITLE}{FORMAT}".')
    if int(version[1]) > FORMAT:
        raise _damage(path, number, f"it is in format {version[1]}; this release reads {FORMAT}. Upgrade joblingua.")
    blocks: list[_Block] = []
    for number, line in lines:
        if line.startswith("[") or line.endswith("]"):
            heading = re.fullmatch(r"\[ ?(\S+) ([^\[\]]+?) ?\]", line)
            if heading is None:
                raise _damage(path, number, "a heading is a language and a shape in brackets: [en salary range month].")
            if heading[1].lower() not in LANGUAGES:
                raise _damage(path, number, f"{heading[1]} is not a language. Use one of {', '.join(LANGUAGES)}.")
            blocks.append(_Block(path, number, heading[1].lower(), heading[2], [], int(version[1])))
        elif blocks:
            blocks[-1].lines.append((number, line))
        else:
            raise _damage(path, number, "a phrase needs a heading above it, such as [en salary range month].")
    return blocks


def _words(block: _Block) -> Iterator[str]:
    for number, line in block.lines:
        for word in line.replace(",", " ").split():
            if not any(map(str.isalpha, word)):
                raise _damage(block.path, number, f"{word} is not a word. Numbers come from the vacancy, by slots.")
            yield word


def _wordings(block: _Block) -> Iterator[_Wording]:
    for number, line in block.lines:
        trait, _, text = (piece.strip() for piece in line.partition(":"))
        if trait not in _TRAITS or not text or _PART.search(text):
            cause = 'a line of a part is a word of a shape, a colon, and wording without <parts>: "month: a month".'
            raise _damage(block.path, number, cause)
        yield _Wording(trait, text, number)


def _phrases(block: _Block, parts: Mapping[tuple[str, str], list[_Wording]]) -> Iterator[tuple[Shape, Phrase]]:
    shapes = shapes_matching(block.subject)
    if not shapes:
        nearest = difflib.get_close_matches(block.subject.lower(), [*SHAPES, _OWN_WORDS], n=1, cutoff=0)[0]
        raise _damage(block.path, block.number, f'"{block.subject}" is not a shape. Did you mean "{nearest}"?')
    shapes = [shape for shape in shapes if shape.format <= block.format]
    if not shapes:
        cause = f'"{block.subject}" is no shape of format {block.format}. Start the book with "{_TITLE}{FORMAT}".'
        raise _damage(block.path, block.number, cause)
    for number, line in block.lines:
        pieces = _PART.split(line)
        if unknown := [name for name in pieces[1::2] if (block.language, name) not in parts]:
            raise _damage(block.path, number, f"{unknown[0]} has no heading [{block.language} {unknown[0]}].")
        origin = f"{block.path.name}, line {number}"
        for shape in shapes:
            choices = [[w for w in parts[block.language, name] if w.trait in shape.traits] for name in pieces[1::2]]
            for count, wordings in enumerate(product(*choices)):
                if count == MAX_PHRASES_A_LINE:
                    raise _damage(block.path, number, f"its parts make over {count} phrases. Use fewer of them.")
                yield shape, _assemble(pieces, wordings, origin)


def _assemble(pieces: list[str], wordings: tuple[_Wording, ...], origin: str) -> Phrase:
    if not wordings:
        return Phrase(pieces[0], origin)
    text = pieces[0] + "".join(wording.text + after for wording, after in zip(wordings, pieces[2::2], strict=True))
    if not pieces[0]:
        text = text[0].upper() + text[1:]
    return Phrase(text, f"{origin} (with line {' and '.join(str(wording.number) for wording in wordings)})")


@cache
def bundled_book(language: str) -> PhraseBook:
    """The book that ships with a language: model-written, with phrases for every shape."""
    return read_book(FOLDER / language / "book.txt")
