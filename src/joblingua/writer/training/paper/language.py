"""Language accuracy (section 3.6.2): Lingua's verdict, once the words of Table 8 are gone."""

from collections.abc import Iterable

from joblingua.text.detection import detect_language
from joblingua.writer.training.paper.lines import WORD, Line, name_pattern
from joblingua.writer.training.paper.words import in_any_language, paper_languages


def candidate_languages(lines: Iterable[Line]) -> tuple[str, ...]:
    """The languages that Lingua chooses among: those of the lines, or all where that would leave it no choice."""
    languages = sorted({line.language for line in lines} - {""})
    return tuple(languages) if len(languages) > 1 else paper_languages()


def own_words(line: Line) -> list[str]:
    """The line's words in lower case, without numbers and without its place."""
    text = name_pattern(line.vacancy.place).sub(" ", line.text) if line.vacancy.place else line.text
    return WORD.findall(text.lower())


def language_of(line: Line, among: tuple[str, ...]) -> str | None:
    shared = in_any_language("shared_words", line.section)
    return detect_language(" ".join(word for word in own_words(line) if word not in shared), among)
