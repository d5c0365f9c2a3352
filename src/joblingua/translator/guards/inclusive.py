"""Gender-inclusive spellings, which models copy or garble: `Chef-fe`, `Mécanicien·ne`, `Impiegato/a` and `(H/F)`."""

import re
from collections.abc import Iterator
from functools import cache

from joblingua.translator.guards.facts import Fact
from joblingua.translator.wording import wording

BOTH, ALL = "(m/w)", "(m/w/d)"

_MARKER = re.compile(r"(?<![\w/])([(\[] ?)?([hfmwv] ?/ ?[hfmwv](?: ?/ ?[dxn])?)(?(1) ?[)\]])(?![\w/])", re.IGNORECASE)
_GENDERS = ({"h", "f"}, {"m", "f"}, {"m", "w"}, {"m", "v"})
_JOINER = r"[·•‧∙⋅.*/-]"
_JOINT = re.compile(rf"\w(?:{_JOINER}|\()-?\w")


def find_markers(text: str) -> Iterator[Fact]:
    for match in _MARKER.finditer(text) if "/" in text else ():
        letters = match[2].lower().replace(" ", "").split("/")
        if set(letters[:2]) in _GENDERS:
            yield Fact("marker", *match.span(), BOTH if len(letters) == 2 else ALL)


def base_forms(text: str, language: str) -> str:
    """The text with each inclusive word in its first form: `Chef-fe-s` becomes `Chefs`."""

    def plural(match: re.Match[str]) -> str:
        return "s" if match["plural"] and text[match.start() - 1].lower() not in "sx" else ""

    return _endings(language).sub(plural, text) if _JOINT.search(text) else text


@cache
def _endings(language: str) -> re.Pattern[str]:
    forms = [
        rf"(?<=(?:{stem}){plural})(?:{_JOINER}-?(?:{endings})s?|\(-?(?:{endings})s?\))"
        for stems, endings in wording(language)["inclusive"].items()
        for stem in stems.split("|")
        for plural in ("", "s")
    ]
    # Not before a word's next part: `peut-e-mail` is none, and nor is the `e` of `vendeur.e-commerce`.
    more = rf"(?:{_JOINER}x)?(?P<plural>{_JOINER}s|\(s\)|(?<=\))s)?(?!\w|-\w|['’])"
    return re.compile(rf"(?=[·•‧∙⋅.*/(-])(?<=\w\w)(?:{'|'.join(forms) or '(?!)'}){more}", re.IGNORECASE)
