"""Cut a text into sentences of tagged terms. Every rule then looks a bounded number of terms to either side."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from joblingua.languages import LANGUAGES, language_table
from joblingua.text.amounts import Number, currency_signs, find_prose_numbers
from joblingua.text.markup import strip_markup
from joblingua.vacancy.reading.vocabulary import NO_TAGS, fold, guess_language, vocabulary

# A hyphen inside a word, an apostrophe and Markdown's marks are no tokens: `full-time` reads as `full time`.
# Crawlers lose line breaks, so a capital starts a new word in `per monthBenefits`.
_WORD = r"[^\W\d_](?:(?![A-Z](?<=[a-z]{3}[A-Z]))[^\W\d_])*"
# `CA$` and `.NET` are whole, as `ca. $` and `net` mean something else.
_MARKED_WORD = r"(?i:us|ca|au|nz)\$|[ACS]\$|(?<!\w)\.(?i:net)\b|"
_TOKEN = re.compile(_MARKED_WORD + _WORD + r"|(?<!\w)-|-(?![^\W\d_])|[\n\r\u2028.!?;•|–—−‒/%()\[\],:=+&≥≤~±€£$]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]|\\(?=[^\w\s])")
_AFTER_STOP = re.compile(r"[\s*_]{0,8}([^\W\d_]+)")
_BREAKS = frozenset("\n\r\u2028!?;•|")
_AMOUNT = "0.00"
_DASHES = frozenset("–—−‒")
_LABELS = frozenset({"pay", "hours", "weekly_hours", "workload", "workplace", "job"})

_CLAUSE_ENDS = frozenset({"comma", "colon", "dash", "and", "but", "with", "plus", "open", "close"})
_PLAIN = frozenset({"filler", "neutral", "colon", "job"})
_NEGATABLE = frozenset({"filler", "prospect", "later", "job", "to", "in", "workplace", "full_time", "part_time"})


class Token(NamedTuple):
    word: str
    start: int
    end: int
    number: Number | None = None


class Term(NamedTuple):
    """A known phrase, a number, a mark or an unknown word, and where it stands in the text."""

    tags: frozenset[str]
    start: int
    end: int
    number: Number | None = None


@dataclass(frozen=True)
class Sentence:
    source: str
    """The whole text, which `start` and `end` index."""
    tokens: Sequence[Token]
    terms: Sequence[Term]
    tags: frozenset[str]

    def tags_at(self, index: int) -> frozenset[str]:
        return self.terms[index].tags if 0 <= index < len(self.terms) else NO_TAGS

    def before(self, index: int, count: int) -> Sequence[Term]:
        """Up to `count` terms before this one, the nearest first."""
        return self.terms[max(index - count, 0) : index][::-1]

    def after(self, index: int, count: int) -> Sequence[Term]:
        return self.terms[index + 1 : index + 1 + count]

    def quote(self, first: int, last: int) -> str:
        return " ".join(self.source[self.terms[first].start : self.terms[last].end].split())

    def negated(self, index: int) -> bool:
        """`no prospect of a permanent contract`, or `a permanent contract is not possible`."""
        if "refused" in self.tags and reaches(self.after(index, 8), {"refused"}, _NEGATABLE, spare=1):
            return True
        if "negation" not in self.tags:
            return False
        # Dutch and German may put it last: `thuiswerken kan in deze functie niet`.
        rest = clause(self.after(index, 8))
        if 1 < len(rest) < 8 and "negation" in rest[-1].tags and all(term.tags & _NEGATABLE for term in rest[:-1]):
            return True
        return reaches(self.before(index, 8), {"negation"}, _NEGATABLE, spare=1)

    def says_only(self, tags: Set[str]) -> bool:
        """Whether it holds nothing but numbers, `tags` and filler, so that no condition or other subject is in it."""
        allowed = _PLAIN | tags
        return "optional" not in self.tags and all(term.number or term.tags & allowed for term in self.terms)


def reaches(terms: Sequence[Term], goal: Set[str], over: Set[str], spare: int = 0) -> bool:
    """Whether a `goal` term comes next, but for terms tagged `over` and `spare` unknown words."""
    for term in terms:
        if term.tags & goal:
            return True
        if term.tags & over:
            continue
        if term.tags or term.number or not spare:
            return False
        spare -= 1
    return False


def leading(terms: Sequence[Term], over: Set[str]) -> frozenset[str]:
    """The tags of the first terms, for as long as each has a tag in `over`."""
    tags = NO_TAGS
    for term in terms:
        if not term.tags & over:
            break
        tags |= term.tags
    return tags


def clause(terms: Sequence[Term]) -> Sequence[Term]:
    """The first terms, up to a comma, a bracket or a conjunction."""
    return terms[: next((index for index, term in enumerate(terms) if term.tags & _CLAUSE_ENDS), len(terms))]


def read_sentences(text: str, language: str | None = None) -> list[Sentence]:
    """The sentences and list items of plain text, Markdown or HTML. A label on its own line joins the next."""
    if "<" in text or "&" in text:
        text = strip_markup(text)
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    tokens = list(tokenize(text))
    language = guess_language(token.word for token in tokens) or language
    sentences: list[Sentence] = []
    joined = False
    for part in _split(text, tokens):
        previous = sentences[-1] if sentences and not joined else None
        joined = previous is not None and _is_label(previous)
        sentences.append(_sentence(text, [*sentences.pop().tokens, *part] if joined else part, language))
    return sentences


def tokenize(text: str) -> Iterator[Token]:
    position = 0
    for number in (*find_prose_numbers(text), None):
        end = number.start if number else len(text)
        dash = _dash_before_currency().search(text, position, end) if number and position else None
        matches = [*_TOKEN.finditer(text, position, end), *filter(None, [dash])]
        for match in sorted(matches, key=re.Match.start):
            yield Token("-" if match[0] in _DASHES else fold(match[0]) or "-", match.start(), match.end())
        if number:
            yield Token(text[number.start : number.end], number.start, number.end, number)
            position = number.end
            if number.sign:
                yield Token(number.sign, position, position)


@cache
def _dash_before_currency() -> re.Pattern[str]:
    """The hyphen of `CHF 4034-CHF 7864` parts a range, though it looks like one inside a word."""
    signs = "|".join(re.escape(sign) for sign in currency_signs() if sign[0].isalpha())
    return re.compile(rf"(?<=\w)-(?=(?:{signs})\.?\s?\Z)", re.IGNORECASE)


def _split(text: str, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    part: list[Token] = []
    for token in tokens:
        if token.word in _BREAKS or (token.word == "." and part and _ends_sentence(text, part[-1], token)):
            if part:
                yield part
            part = []
        elif token.word != "." and (part or token.word != "-"):
            part.append(token)
    if part:
        yield part


def _ends_sentence(text: str, previous: Token, stop: Token) -> bool:
    following = _AFTER_STOP.match(text, stop.end)
    if previous.end == stop.start and (previous.word in _abbreviations() or previous.word in ("13", "14")):
        return False
    if len(previous.word) == 1 and previous.word.isalpha():
        return False
    return following is not None and following[1][0].isupper()


@cache
def _abbreviations() -> frozenset[str]:
    words: list[str] = []
    for code in LANGUAGES:
        words += language_table(code, "language.toml")["text"]["abbreviations"]
        words += language_table(code, "phrases.toml")["abbreviations"]
    return frozenset(map(fold, words))


def _sentence(text: str, tokens: Sequence[Token], language: str | None) -> Sentence:
    # An amount is no part of a phrase such as `13 Gehalt` or `12 months`.
    words = [_AMOUNT if _follows_sign(tokens, index) else token.word for index, token in enumerate(tokens)]
    terms = [
        Term(tags, tokens[start].start, tokens[end - 1].end, None if tags else tokens[start].number)
        for start, end, tags in vocabulary(language).phrases(words)
    ]
    return Sentence(text, tokens, terms, NO_TAGS.union(*(term.tags for term in terms)))


def _follows_sign(tokens: Sequence[Token], index: int) -> bool:
    """Whether this is a number after a currency sign of its own, unlike the 13 of `3000 € 13 Gehälter`."""
    if not index or tokens[index].number is None or tokens[index - 1].word not in currency_signs():
        return False
    return index == 1 or tokens[index - 2].number is None


def _is_label(sentence: Sentence) -> bool:
    allowed = _LABELS | {"colon", "gross", "week", "from", "up_to"}
    return bool(sentence.tags & _LABELS) and len(sentence.terms) <= 4 and all(t.tags & allowed for t in sentence.terms)
