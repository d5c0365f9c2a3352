"""The place of work, and remote work."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from joblingua.languages import LANGUAGES, language_table
from joblingua.vacancy.fields import Vacancy
from joblingua.vacancy.problems import Problem
from joblingua.vacancy.reading.sentences import Sentence, Term, Token, reaches, read_sentences, tokenize
from joblingua.vacancy.reading.vocabulary import fold

Name = tuple[str, ...]

_POSTCODE = re.compile(r"\b[0-9]{4,5}(?: ?[A-Z]{2}\b)?")
_MAX_NAME_WORDS = 4


def check_location(vacancy: Vacancy, sentences: Sequence[Sentence], strict: bool) -> list[Problem]:
    return (_check_place(vacancy.place, sentences) if vacancy.place else []) + _check_remote(vacancy, sentences, strict)


def _check_remote(vacancy: Vacancy, sentences: Sequence[Sentence], strict: bool) -> list[Problem]:
    negations = [
        sentence.negated(index)
        for sentence in sentences
        for index, term in enumerate(sentence.terms)
        if "remote" in term.tags
    ]
    offered = not all(negations)
    if not vacancy.remote:
        # A place may be called Remote, too.
        claimed = strict and offered and not _is_remote_word(vacancy.place or "")
        return [Problem.wrong("remote", "no remote work", "remote work")] if claimed else []
    if offered:
        return []
    if negations:
        return [Problem.wrong("remote", "remote work", "no remote work", "negated")]
    return [Problem.missing("remote", "remote work")]


def _is_remote_word(place: str) -> bool:
    return any("remote" in sentence.tags for sentence in read_sentences(place))


def _check_place(place: str, sentences: Sequence[Sentence]) -> list[Problem]:
    # A full stop inside a name, as in `Gem. Oss`, may have been taken for the end of a sentence.
    tokens = [(token, sentence) for sentence in sentences for token in sentence.tokens]
    words = [token.word for token, _ in tokens]
    problem = None
    nearby = False
    for name in _names(place):
        for start in (i for i, word in enumerate(words) if word == name[0] and tuple(words[i : i + len(name)]) == name):
            (first, sentence), (last, _) = tokens[start], tokens[start + len(name) - 1]
            index = bisect_right(sentence.terms, first.start, key=lambda term: term.start) - 1
            if not _is_name(sentence, index, first, last, place):
                continue
            if longer := longer_name(sentence, first, last):
                problem = problem or Problem.wrong("place", place, longer)
            elif reaches(sentence.before(index, 5), {"negation"}, {"in", "filler", "workplace", "to"}):
                problem = Problem.wrong("place", place, f"not {place}", "negated")
            elif reaches(sentence.before(index, 3), {"near"}, {"filler", "to"}):
                nearby = True
            else:
                return []
    if problem is None and _names_workplace(place, sentences):
        return []
    others = (name for name in _stated_places(sentences) if _words(name) not in _names(place))
    if problem is None and (other := next(others, None)):
        return [Problem.wrong("place", place, other)]
    return [problem] if problem else [] if nearby else [Problem.missing("place", place)]


def _names_workplace(place: str, sentences: Sequence[Sentence]) -> bool:
    """`unser Kölner Büro`, but not `Kölner Strasse`, which may be in any town."""
    endings = [ending for code in LANGUAGES for ending in language_table(code, "phrases.toml")["places"]["endings"]]
    adjectives = {name[0] + ending for name in _names(place) if len(name) == 1 for ending in endings}
    return any(
        "workplace" in term.tags and index and fold(sentence.quote(index - 1, index - 1)) in adjectives
        for sentence in sentences
        for index, term in enumerate(sentence.terms)
    )


def _is_name(sentence: Sentence, index: int, first: Token, last: Token, place: str) -> bool:
    """Best, Nice and Goes are towns only with a capital, or after a word such as `in`."""
    written = sentence.source[first.start : last.end]
    if not written.islower() or written in place or len(sentence.terms) == 1:
        return True
    return reaches(sentence.before(index, 2), {"in", "workplace"}, {"colon"})


def longer_name(sentence: Sentence, first: Token, last: Token) -> str | None:
    """The name of another place that holds this one: Bergen op Zoom, Nieuw-Amsterdam. A district is the same place."""
    text = sentence.source
    before, after = text[max(first.start - 30, 0) : first.start], text[last.end : last.end + 40]
    head = _name_patterns()[0].search(before)
    tail = _name_patterns()[1].match(after)
    if tail and tail[0][0] == "-" and (tail[0].islower() or _name_patterns()[2].fullmatch(tail[0][1:])):
        tail = None
    if not head and not tail:
        return None
    return f"{head[0] if head else ''}{text[first.start : last.end]}{tail[0] if tail else ''}"


@cache
def _name_patterns() -> tuple[re.Pattern[str], ...]:
    heads, tails, districts = (
        "|".join(re.escape(word) for code in LANGUAGES for word in language_table(code, "phrases.toml")["places"][key])
        for key in ("heads", "tails", "districts")
    )
    return (
        re.compile(rf"(?<!\w)(?:(?:{heads}) |[A-ZÀ-Þ]\w+-(?:[a-z]+-)*)\Z"),
        re.compile(rf"(?:-\w+)+| (?:{tails})\b"),
        re.compile(districts, re.IGNORECASE),
    )


def _stated_places(sentences: Sequence[Sentence]) -> Iterator[str]:
    """Capitalised words after `location:`, or in a single line after `in`: a guess, good enough for a message."""
    cues = {"workplace", "in"} if len(sentences) <= 2 else {"workplace"}
    for sentence in sentences:
        for index, term in enumerate(sentence.terms):
            if _capitalised(sentence, term) and reaches(sentence.before(index, 4), cues, {"colon", "filler", "in"}):
                following = sentence.after(index, _MAX_NAME_WORDS - 1)
                more = next((i for i, t in enumerate(following) if not _capitalised(sentence, t)), len(following))
                yield sentence.quote(index, index + more)


def _capitalised(sentence: Sentence, term: Term) -> bool:
    return term.tags <= {"filler"} and sentence.source[term.start].isupper()


def _words(name: str) -> Name:
    return tuple(token.word for token in tokenize(name) if token.word not in ".!?;•|")


@lru_cache(maxsize=10_000)
def _names(place: str) -> tuple[Name, ...]:
    """The place as given, without its postcode or region, with umlauts spelt out, and in other languages."""
    town = re.split(r"[,(]", _POSTCODE.sub("", place))[0]
    spelt_out = town.lower()
    for code in LANGUAGES:
        for letters, umlaut in language_table(code, "language.toml").get("umlauts", {}).get("spellings", {}).items():
            spelt_out = spelt_out.replace(umlaut, letters)
    names = [_words(place), _words(town), _words(spelt_out), *_aliases().get(_words(town), ())]
    names += [(word, *name[1:]) for name in names if len(name) > 1 for word in _first_words().get(name[0], ())]
    return tuple(dict.fromkeys(name for name in names if name))


@cache
def _first_words() -> dict[str, list[str]]:
    """`au Havre` is Le Havre, and `St-Étienne` Saint-Étienne."""
    words: dict[str, list[str]] = {}
    for code in LANGUAGES:
        for word, others in language_table(code, "phrases.toml")["places"]["first_words"].items():
            words.setdefault(fold(word), []).extend(map(fold, others))
    return words


@cache
def _aliases() -> dict[Name, list[Name]]:
    groups: dict[str, list[Name]] = {}
    for code in LANGUAGES:
        for local, name in language_table(code, "phrases.toml")["places"]["names"].items():
            groups.setdefault(local, [_words(local)]).append(_words(name))
    return {name: group for group in groups.values() for name in group}
