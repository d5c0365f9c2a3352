"""Words, as the spelling repairs and the duplicate checks see them."""

import re

WORD = re.compile(r"(?<![<\w])[^\W\d_]+(?!\w)")
"""A run of letters that is no part of a placeholder or of a code such as `B2B`."""

_KEY_PARTS = re.compile(r"<ph\d+>|([^\W_]+)")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def comparison_key(text: str) -> str:
    """The same for texts that differ only in case, punctuation, spacing, placeholders or the spelling of umlauts."""
    return " ".join(filter(None, _KEY_PARTS.findall(text.casefold().translate(_SPELT_OUT))))
