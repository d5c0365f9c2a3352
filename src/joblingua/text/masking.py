"""Hide contact details behind numbered placeholders, and put them back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

PLACEHOLDER = re.compile(r"<ph(\d+)>")
CONTROL_TOKEN = r"<(?:ph\d+|seg|2[a-z]{2}|/?s|unk|pad)>"

_EMAIL = r"(?<![\w.+-])(?:mailto:)?[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_PATH = r"""[^\s<>"«»]{0,2000}[^\s<>"«».,;:!?)\]'’]"""
_DOMAINS = "ch|de|at|fr|it|nl|be|eu|uk|com|org|net|info|jobs|swiss|io|gov|edu"
_URL = (
    rf"\b(?i:https?://|www\.){_PATH}"
    rf"|(?<![\w@.-])(?:[a-z0-9][a-z0-9-]{{0,62}}\.){{1,4}}(?:{_DOMAINS})\b(?:/{_PATH}|/)?"
)
# A country code or a leading zero tells a phone number from an amount or a range of years.
_PHONE = (
    r"(?<!\w)(?<!\d[ .,'’/-])(?!\d\d[./-]\d\d[./-]\d{2,4}(?![./-]?\d))(?!\d\d[.:]\d\d ?[-–])"
    r"(?:\(?(?:\+|00)[1-9]\d{0,2}\)?(?: ?\(0\))?(?:[ ./-]{0,3}\(?\d\)?){7,12}|\(?0[1-9]\)?(?:[ ./-]{0,3}\d\)?){7,10})"
    r"(?<=\d)(?!\d)"
)
_ONE = rf"(?:{_EMAIL}|{_URL}|{_PHONE})"
# Details that follow one another share a placeholder. Text that looks like one of the model's own tokens is hidden too.
CONTACT_DETAILS = re.compile(rf"{_ONE}(?:[ ,;/|]{{0,3}}{_ONE})*|{CONTROL_TOKEN}")


@dataclass(frozen=True)
class Masked:
    text: str
    values: tuple[str, ...] = ()
    """`values[0]` is what `<ph1>` stands for."""


def placeholder(number: int) -> str:
    return f"<ph{number}>"


def mask(text: str, pattern: re.Pattern[str] = CONTACT_DETAILS) -> Masked:
    """Replace each match by a placeholder, so that `unmask` gives back the very same text."""
    values: list[str] = []

    def hide(match: re.Match[str]) -> str:
        values.append(match[0])
        return placeholder(len(values))

    return Masked(pattern.sub(hide, text), tuple(values))


def unmask(text: str, values: Sequence[str]) -> str:
    """Put each value back exactly once: an invented or repeated placeholder goes, and a lost one is appended."""
    waiting = dict(enumerate(values, 1))

    def show(match: re.Match[str]) -> str:
        value = waiting.pop(int(match[2]), None)
        return "" if value is None else match[1] + value

    restored = re.sub(rf"( ?){PLACEHOLDER.pattern}", show, text)
    return " ".join([restored, *waiting.values()]).strip() if waiting else restored


def renumber(text: str, offset: int) -> str:
    """Shift a segment's placeholders, so that it can share a line with another. `<ph0>` stands for nothing."""
    return PLACEHOLDER.sub(lambda match: placeholder(max(0, int(match[1]) + offset)), text)
