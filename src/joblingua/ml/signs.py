"""Plain stand-ins for the typographic signs that a model's vocabulary lacks."""

import re
from collections.abc import Callable

PLAIN_SIGNS = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("«»“”„‟", '"'),
    **dict.fromkeys("‹›‚‘’", "'"),
    "…": "...",
}

# French puts a space inside its quotation marks, which would leave a plain one standing alone.
_SPACED_QUOTATION = re.compile(r"«\s([^«»]*)\s»")
# An English dash touches its words, and a hyphen in its place would make one word of them.
_TIGHT_DASH = re.compile(r"(?<=[^\W\d])([—―])(?=\w)")


class Signs:
    """`has` tells whether a vocabulary holds a character."""

    def __init__(self, has: Callable[[str], bool]) -> None:
        self._has = has
        self._replaced = {ord(sign): plain for sign, plain in PLAIN_SIGNS.items() if not has(sign) and has(plain[0])}

    def knows(self, character: str) -> bool:
        return self._has(character.translate(self._replaced)[:1])

    def plain(self, text: str) -> str:
        if text.isascii():
            return text
        if ord("«") in self._replaced:
            text = _SPACED_QUOTATION.sub(r"«\1»", text)
        text = _TIGHT_DASH.sub(lambda dash: " - " if ord(dash[1]) in self._replaced else dash[1], text)
        return text.translate(self._replaced)
