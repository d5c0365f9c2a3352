"""A team's own table of skills and their aliases."""

from collections import defaultdict
from pathlib import Path

from joblingua.errors import InputError
from joblingua.files.list_cells import list_items
from joblingua.files.reading import Row, read_rows
from joblingua.languages import LANGUAGES, language_code
from joblingua.skills.built_in import built_in_label, built_in_wordings
from joblingua.skills.wordings import Wording
from joblingua.skills.words import WORD

LABEL_COLUMNS = ("label", "skill", "name")
ALIAS_COLUMNS = ("aliases", "alias", "synonyms")
COLUMNS = (*LABEL_COLUMNS, *ALIAS_COLUMNS, "language", *LANGUAGES)
SEPARATORS = r"[|;,\n]"
LONGEST_AMBIGUOUS = 2
"""A name of so few letters, such as `R`, is found only where a tool is expected."""


class SkillList:
    """The table has `label`, and optionally `aliases`, with a `language` that they hold for, or a column a language."""

    def __init__(self, file: str | Path) -> None:
        self._names: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for row in read_rows(file, COLUMNS):
            label = next(filter(None, (row[column] for column in LABEL_COLUMNS)), "")
            if not WORD.search(label):
                raise InputError(
                    f"{row.place}: the skill has no label. A skill list has the columns label and aliases."
                )
            aliases = [alias for column in ALIAS_COLUMNS for alias in list_items(row[column], SEPARATORS)]
            for language in LANGUAGES:
                names = [label, *list_items(row[language], SEPARATORS), *(aliases if _holds_for(row, language) else ())]
                self._names[language] += [(label, name) for name in names]
        if not self._names:
            raise InputError(f"{file} holds no skills. A skill list has the columns label and aliases.")

    def wordings(self, language: str) -> list[Wording]:
        """The team's names, and then the built-in wordings of each skill whose label is also a built-in name."""
        built_in = built_in_wordings(language)
        tools = {wording.text.casefold(): wording for wording in built_in if wording.is_tool}
        wordings = []
        own_labels: dict[str | None, str] = {}
        for label, name in dict.fromkeys(self._names[language]):
            if tool := tools.get(name.casefold()):
                wordings.append(tool._replace(label=label))
            else:
                is_short = name.isalpha() and len(name) <= LONGEST_AMBIGUOUS
                wordings.append(Wording(label, name, is_tool=is_short, is_ambiguous=is_short))
            own_labels.setdefault(built_in_label(label), label)
        return wordings + [one._replace(label=own_labels[one.label]) for one in built_in if one.label in own_labels]


def _holds_for(row: Row, language: str) -> bool:
    if not row["language"]:
        return True
    code = language_code(row["language"])
    if code is None:
        raise InputError(f"{row.place}: language is {row['language']!r}. Use one of {', '.join(LANGUAGES)}, or none.")
    return code == language
