"""Job titles that general models get wrong for want of a sentence around them: `Cleaner` is no `Reinigungsmittel`."""

import re
from dataclasses import replace
from functools import cache

from joblingua.languages import language_table, languages_with
from joblingua.text.truecasing import is_shouted
from joblingua.text.words import comparison_key
from joblingua.translator.guards.facts import Fact
from joblingua.translator.guards.guarded import Guarded

_END_OF_JOB = re.compile(r" [-–—|] |, | \(| (?=[0-9])")


def with_known_title(title: Guarded) -> Guarded:
    """The title with its job as a term, as in `Cleaner` and `Cleaner - Leeds`. A glossary's term comes first."""
    job = _END_OF_JOB.split(title.text, maxsplit=1)[0]
    german = _titles(title.language).get(comparison_key(job))
    if not german or any(fact.start < len(job) for fact in title.facts):
        return title
    if is_shouted(title.text):
        german = german.upper()
    return replace(title, facts=(Fact("term", 0, len(job), german), *title.facts))


@cache
def _titles(language: str) -> dict[str, str]:
    if language not in languages_with("german_titles.toml"):
        return {}
    table = language_table(language, "german_titles.toml")
    return {comparison_key(title): german for german, titles in table.items() for title in titles}
