"""The demands in a row's cells, as people type them and as `extract` writes them."""

import re
from decimal import Decimal

from joblingua.files.list_cells import stored_items
from joblingua.files.reading import Row
from joblingua.languages import language_code, languages_with
from joblingua.text.markup import one_line, strip_markup
from joblingua.vacancy.cells.words import EMPTY_ADVICE, flag, listed, refusal, spelling_key, spellings
from joblingua.vacancy.demands.education import named_levels
from joblingua.vacancy.demands.experience import named_years, time_span
from joblingua.vacancy.demands.fields import DEMAND_COLUMNS, MOST_YEARS, Demands, Education
from joblingua.vacancy.demands.sentences import DemandSentence, tag_sentence
from joblingua.vacancy.demands.words import SPOKEN_LANGUAGES, Cue, language_names

DEMAND_INPUT = (*DEMAND_COLUMNS, "skills")
LONGEST_ITEM = 200
MOST_ITEMS = 200

_UNSETTLED = frozenset({Cue.IDEALLY, Cue.A_PLUS, Cue.LIMIT})
_BARE_YEARS = re.compile(r"(?:>=?|≥)? ?(\d{1,3}(?:[.,]\d\d?)?)(?: ?\+| ?[-–] ?\d\d?)?")
_LANGUAGE_TAG = re.compile(r"([a-z]{2})(?:[-_][a-z]{2})?")
_LICENCE_CLASSES = re.compile(r"(?:(?:[CK]\w+\.? )?(?:AM|[A-D][12]?E?)\b[ ,;/+]*)+")
_LEVELS = {spelling_key(level): level for level in Education}


def read_demand_cells(row: Row) -> Demands:
    """A cell that cannot be read, or that states only a wish, is a `RowError`."""
    if not any(row[column] for column in DEMAND_INPUT):
        return Demands()
    return Demands(_education(row), _experience(row), _spoken_languages(row), _driving_licence(row), _skills(row))


def _cell(row: Row, column: str) -> str:
    cell = one_line(row[column])
    if len(cell) > LONGEST_ITEM:
        raise refusal(row, column, f"is longer than {LONGEST_ITEM} characters. Give the demand alone.")
    return "" if cell.casefold() in listed("no_value") and not _says_no(cell) else cell


def _says_no(cell: str) -> bool:
    """`None`, `keine` or `not required`."""
    if spelling_key(cell) == Education.NONE:
        return True
    sentences = (tag_sentence(cell, language) for language in languages_with("demands.toml"))
    return any(len(one.terms) == 1 and one.tags & {Cue.NEGATION, Cue.NOT_NEEDED} for one in sentences)


def _readings(row: Row, column: str, text: str) -> list[DemandSentence]:
    """The text in each language, the row's own first."""
    own = language_code(row["language"])
    readings = [
        tag_sentence(text, code) for code in sorted(languages_with("demands.toml"), key=lambda code: code != own)
    ]
    if any(reading.tags & _UNSETTLED for reading in (readings[:1] if own else readings)):
        raise refusal(row, column, "states a wish or an upper limit. Give the least that is needed, or leave it empty.")
    return readings


def _education(row: Row) -> Education | None:
    if not (cell := _cell(row, "education")):
        return None
    if level := _LEVELS.get(spelling_key(cell)) or (Education.NONE if _says_no(cell) else None):
        return level
    # The language that knows most of the words decides: an Italian `diploma` has a level, and an English one none.
    readings = _readings(row, "education", cell if " " in cell else cell.upper())
    reading = min(readings, key=lambda one: sum(not term.tags for term in one.terms))
    if levels := [level for _, level in named_levels(reading)]:
        return min(levels, key=lambda level: level.rank)
    raise refusal(row, "education", f"is not known. Use one of {', '.join(Education)}. {EMPTY_ADVICE}")


def _experience(row: Row) -> Decimal | None:
    if not (cell := _cell(row, "min_experience")):
        return None
    if _says_no(cell):
        return Decimal(0)
    if bare := _BARE_YEARS.fullmatch(cell):
        if (years := Decimal(bare[1].replace(",", "."))) <= MOST_YEARS:
            return years
        raise refusal(row, "min_experience", f"is more than {MOST_YEARS} years. If it is in months, write 36 months.")
    found = set()
    for reading in _readings(row, "min_experience", cell):
        spans = (time_span(reading, index) for index in range(len(reading.terms)))
        found |= {span[1] for span in spans if span} | {years for _, years in named_years(reading)}
    if len(found) != 1 or cell.startswith(("-", "<")):
        raise refusal(row, "min_experience", f"is not one length of time. Write it like 3 or 6 months. {EMPTY_ADVICE}")
    return found.pop()


def _items(row: Row, column: str, separators: str) -> list[str]:
    """The items of a JSON or Python list, where `extract`'s skills have a `label`, or those between `separators`."""
    cell = row[column]
    if len(cell) > 5 * MOST_ITEMS * LONGEST_ITEM:
        raise refusal(row, column, f"has more than {MOST_ITEMS} items. Give the most important ones.")
    items = stored_items(cell) if cell.startswith(("[", "{")) else re.split(separators, cell)
    if items is None:
        raise refusal(row, column, "is no list of names. Part them by semicolons.")
    items = [one_line(strip_markup(item)).strip("•*-–' ").rstrip(".") for item in items]
    if len(items) > MOST_ITEMS or any(len(item) > LONGEST_ITEM for item in items):
        cause = f"is no list of up to {MOST_ITEMS} items of up to {LONGEST_ITEM} characters. Part them by semicolons."
        raise refusal(row, column, cause)
    return [item for item in items if item and item.casefold() not in listed("no_value")]


def _spoken_languages(row: Row) -> tuple[str, ...]:
    codes = []
    if row["spoken_languages"].casefold() != "no":  # Norwegian is `["no"]`, or its name.
        for item in _items(row, "spoken_languages", r"[;|\n]|[,/](?![^()]*\))"):
            codes += _language_codes(row, item)
    return tuple(dict.fromkeys(codes))


def _language_codes(row: Row, item: str) -> list[str]:
    """`de`, `de-CH`, `DE EN`, `Deutsch (C1)` or `German and English`."""
    tags = [_LANGUAGE_TAG.fullmatch(word) for word in item.lower().split()]
    if all(tag and tag[1] in SPOKEN_LANGUAGES for tag in tags):
        return [tag[1] for tag in tags if tag]
    for language in languages_with("demands.toml"):
        reading, names = tag_sentence(re.sub(r"\([^()]*\)", "", item), language), language_names(language)
        codes = [names[word].code for word in reading.words if word in names]
        if codes and all(word in names or term.tags for word, term in zip(reading.words, reading.terms, strict=True)):
            if Cue.OR in reading.tags or reading.tags & {Cue.NEGATION, Cue.NOT_NEEDED}:
                raise refusal(row, "spoken_languages", "is a choice or a denial. List the languages that count.")
            return codes
    raise refusal(row, "spoken_languages", f"holds {item!r}, which is no known language. Write it like de; en.")


def _driving_licence(row: Row) -> bool | None:
    if not (cell := _cell(row, "driving_licence")):
        return None
    if spelling_key(cell) in spellings("flag"):
        return flag(row, "driving_licence")
    if _says_no(cell):
        return False
    if _LICENCE_CLASSES.fullmatch(cell):
        return True
    for reading in _readings(row, "driving_licence", cell):
        if Cue.LICENCE in reading.tags and Cue.MACHINE not in reading.tags:
            return not reading.tags & {Cue.NEGATION, Cue.NOT_NEEDED}
        if reading.tags == {Cue.REQUIRED} and len(reading.terms) == 1:
            return True
    return flag(row, "driving_licence")


def _skills(row: Row) -> tuple[str, ...]:
    """Where a cell has semicolons, a skill may hold a comma."""
    separators = r"[;|•\n]" if re.search(r"[;|•\n]", row["skills"]) else r",(?![^()]*\))"
    skills: dict[str, str] = {}
    for item in _items(row, "skills", separators):
        skills.setdefault(item.casefold(), item)
    return tuple(skills.values())
