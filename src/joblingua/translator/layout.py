"""An ad as segments that give its layout back: lines, blank lines, indents, bullets and Markdown headings."""

import re
from dataclasses import replace

from joblingua.text.documents import Segment, split_document
from joblingua.text.markup import is_html, plain_ad, strip_markup

_MARGIN = re.compile(r"[ \t\xa0]*(?:#{1,6} +)?")


def split_ad(title: str, text: str, language: str) -> list[Segment]:
    """Line 0 is the title. HTML has no layout of its own, so its blocks become lines and its list items bullets."""
    if is_html(text):
        return split_document(plain_ad(title, text), language)
    lines = text.splitlines()
    margins = {number: match[0] for number, line in enumerate(lines, 1) if (match := _MARGIN.match(line))}
    plain = plain_ad(title, "") + "\n".join(" ".join(strip_markup(line).splitlines()) for line in lines)
    return [
        replace(segment, bullet=margins.pop(segment.line, "") + segment.bullet)
        for segment in split_document(plain, language)
    ]
