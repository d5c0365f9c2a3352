"""Terms that must come out in a given German form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.reading import read_rows
from joblingua.languages import LANGUAGES
from joblingua.text.markup import one_line

_WORD = re.compile(r"(?<![<\w])\w+")


@dataclass(frozen=True)
class Match:
    start: int
    end: int
    german: str


class Glossary:
    """A term in capitals, such as `ES`, matches in capitals only; any other in any case. The longest term wins."""

    def __init__(self, rows: Iterable[Mapping[str, str]] = ()) -> None:
        """Each row maps language codes to a term. Of two rows with the same foreign term, the first counts."""
        self._by_first_word: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for row in rows:
            german = one_line(row.get("de", ""))
            for language in LANGUAGES:
                term = one_line(row.get(language, "")).replace("’", "'")
                if german and language != "de" and (first := _WORD.search(term)):
                    self._by_first_word[language, first[0].lower()].setdefault(term, german)

    def find(self, text: str, language: str) -> list[Match]:
        if not self._by_first_word:
            return []
        text = text.replace("’", "'")
        matches: list[Match] = []
        for word in _WORD.finditer(text):
            terms = self._by_first_word.get((language, word[0].lower()), {})
            for term in sorted(terms, key=len, reverse=True):
                start = word.start() - term.lower().index(word[0].lower())  # `.NET` starts before its first word.
                end = start + len(term)
                found = text[start:end]
                same = found == term if term.isupper() else found.lower() == term.lower()
                if same and start >= (matches[-1].end if matches else 0) and not text[end : end + 1].isalnum():
                    matches.append(Match(start, end, terms[term]))
                    break
        return matches


def read_terms(path: Path) -> list[dict[str, str]]:
    """The rows of a table with a column for `de` and one for each source language."""
    rows = [{code: row[code] for code in LANGUAGES if row[code]} for row in read_rows(path, LANGUAGES, required=["de"])]
    if not any("de" in row and len(row) > 1 for row in rows):
        raise InputError(f"{path} holds no term. A row needs a cell under de and one under another language code.")
    return rows


def replace_matches(text: str, matches: Iterable[Match], replacements: Iterable[str]) -> str:
    for match, replacement in reversed(list(zip(matches, replacements, strict=True))):
        text = text[: match.start] + replacement + text[match.end :]
    return text


def count_terms(text: str, terms: Iterable[str]) -> int:
    """How many of the terms stand in `text` as whole words. A term listed twice has to stand there twice."""
    found = 0
    for term in sorted(terms, key=len, reverse=True):
        text, count = re.subn(
            rf"(?<!\w){re.escape(term)}(?!\w)", " ", text, count=1, flags=0 if term.isupper() else re.I
        )
        found += count
    return found
