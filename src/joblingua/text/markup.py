"""Crawled HTML or Markdown to plain text with its lines and bullets."""

import html
import re
import unicodedata

BLOCK_TAGS = (
    "address|article|aside|blockquote|body|dd|div|dl|dt|footer|form|h[1-6]|head|header|hr|html|li|main|nav|ol|p|pre|"
    "section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
INLINE_TAGS = (
    "a|b|br|button|center|code|em|font|i|iframe|img|label|link|meta|o:p|script|small|span|strong|style|su[bp]|u"
)

# Only real tag names count: `<jobs@example.org>` and `<5 years` are text.
_TAG = rf"/?(?:{BLOCK_TAGS}|{INLINE_TAGS})(?:\s[^<>]*+)?/?"
_HTML = re.compile(rf"<{_TAG}>|<!--|<!doctype", re.IGNORECASE)
_ESCAPED_HTML = re.compile(rf"&lt;/(?:{BLOCK_TAGS}|{INLINE_TAGS})&gt;|&lt;br ?/?&gt;", re.IGNORECASE)
_ADDRESS_IN_BRACKETS = re.compile(r"<(?=[\w.+-]{1,64}@|https?:|www\.)")
_ENTITY = re.compile(r"&(?:\w{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_BLOCK = re.compile(BLOCK_TAGS)
_BREAK = "\x1e"
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_MARKDOWN = (
    (re.compile(r"^ {0,3}#{1,6} +", re.MULTILINE), ""),
    (re.compile(r"\*\*(?=\S)([^*\n]{1,500})\*\*"), r"\1"),
    (re.compile(r"\[([^\[\]\n]{1,200})\]\(((?:https?|mailto):[^()\s]{1,2000})\)"), r"\1 (\2)"),
)


def strip_markup(text: str) -> str:
    """Plain text in NFC with single spaces. Line breaks stay, with at most one blank line in a row."""
    if _ESCAPED_HTML.search(text):
        text = html.unescape(text)
    if _HTML.search(text):
        text = _html_text(text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    for pattern, replacement in _MARKDOWN:
        text = pattern.sub(replacement, text)
    lines = (one_line(line) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def is_html(text: str) -> bool:
    return bool(_HTML.search(text) or _ESCAPED_HTML.search(text))


def one_line(text: str) -> str:
    """Text in NFC with single spaces, no line break of any kind and no invisible character."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _html_text(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(_ADDRESS_IN_BRACKETS.sub("&lt;", source))
    tree.strip_tags(["script", "style", "head"])
    for item in tree.css("li"):
        if item.text().strip():
            item.insert_before(f"{_BREAK}•{_BREAK}")
    for node in tree.css("*"):
        if node.tag == "br":
            node.insert_after("\n")
        elif node.tag not in ("html", "body") and _BLOCK.fullmatch(node.tag or ""):
            node.insert_before(_BREAK)
            node.insert_after(_BREAK)
    blocks = (block.strip() for block in tree.text().split(_BREAK))
    return "".join("• " if block == "•" else f"{block}\n" for block in blocks if block)


def plain_ad(title: str, text: str) -> str:
    """The title on the first line, which is empty where there is none, and then the text, without markup."""
    return f"{one_line(strip_markup(title))}\n{strip_markup(text)}"
