"""A team's own titles. Where an ad's title is one of them, or all but, its code is the team's."""

from collections.abc import Sequence

from joblingua.occupations.cleaning import Title, clean_title
from joblingua.occupations.labels import Label
from joblingua.occupations.words import lowered, words_of


class OwnTitles:
    def __init__(self, labels: Sequence[Label], language: str) -> None:
        self._as_typed = {_key(label.text): label.isco for label in labels}
        self._cleaned: dict[str, set[str]] = {}
        for label in labels:
            self._cleaned.setdefault(_key(clean_title(label.text, language).text), set()).add(label.isco)
        self._cleaned.pop("", None)

    def codes(self, typed: str, title: Title) -> set[str]:
        """As typed comes first, for teams whose Senior Associate is not their Associate. Empty for an unknown title."""
        if _key(typed) in self._as_typed:
            return {self._as_typed[_key(typed)]}
        return self._cleaned.get(_key(title.text)) or self._cleaned.get(_key("".join(title.parts[:1]))) or set()


def _key(title: str) -> str:
    return " ".join(words_of(lowered(title)))
