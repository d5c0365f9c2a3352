"""Links as `text (target)`, which plain text can hold, and no inline images."""

import html
import re

_ANCHOR = re.compile(r"<a\s([^<>]*)>(.{0,5000}?)(?:</a\s*>|(?=<a\s|</(?:p|li|div|td)>)|\Z)", re.IGNORECASE | re.DOTALL)
_HREF = re.compile(r"""(?<![\w-])href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_TRAILING = re.compile(r"(?:\s|&nbsp;|<br ?/?>)*$", re.IGNORECASE)
# A target may hold one level of brackets, and have a title after it.
_TARGET = r"""\(\s*<?((?:[^()\s<>]|\([^()\s]*\))+)>?(?:\s+["'][^\n]{0,200}?["'])?\s*\)"""
_MARKDOWN_IMAGE = re.compile(rf"!\[([^\[\]\n]{{0,200}})\]{_TARGET}")
_MARKDOWN_LINK = re.compile(rf"(?<!\\)\[((?:[^\[\]]|\\[\[\]]){{0,300}})\]{_TARGET}")
_DEFINITION = re.compile(r"""^ {0,3}\[([^\[\]\n]{1,100})\]: *<?(\S*[/@]\S*?)>?(?: +["'(].*)?$\n?""", re.MULTILINE)
_REFERENCE = re.compile(r"\[([^\[\]\n]{1,300})\](?: ?\[([^\[\]\n]{0,100})\])?(?![(:])")
_INLINE_DATA = re.compile(r"data:[\w/+.-]+;base64,[A-Za-z0-9+/=]*")
_LEADS_NOWHERE = re.compile(r"#|javascript:|data:|about:|$", re.IGNORECASE)
_LOOKS_LIKE_A_TARGET = re.compile(r"[/.:@#{]")


def with_html_links(markup: str) -> str:
    def spelt_out(anchor: re.Match[str]) -> str:
        href = _HREF.search(anchor[1])
        target = html.unescape("".join(href.groups(""))) if href else ""
        words = _TRAILING.sub("", anchor[2], count=1)
        return words + html.escape(_note(html.unescape(_TAG.sub("", words)), target)) + anchor[2][len(words) :]

    return _ANCHOR.sub(spelt_out, markup)


def with_markdown_links(text: str) -> str:
    """An image leaves its description, as far as it has one."""
    if "]" not in text:
        return _INLINE_DATA.sub("", text)
    targets = {name.lower(): target for name, target in _DEFINITION.findall(text)}
    used = set()

    def referenced(link: re.Match[str]) -> str:
        name = (link[2] or link[1]).lower()
        if name not in targets:
            return link[0]
        used.add(name)
        return link[1] + _note(link[1], targets[name])

    def inline(link: re.Match[str]) -> str:
        return link[1] + _note(link[1], link[2]) if _LOOKS_LIKE_A_TARGET.search(link[2]) else link[0]

    text = _MARKDOWN_LINK.sub(inline, _MARKDOWN_IMAGE.sub(r"\1", text))
    text = _REFERENCE.sub(referenced, text)
    text = _DEFINITION.sub(lambda line: "" if line[1].lower() in used else line[0], text)
    return _INLINE_DATA.sub("", text)


def _note(words: str, target: str) -> str:
    """What follows a link's words. They may show the target themselves."""
    target = target.strip()
    if _LEADS_NOWHERE.match(target) or re.sub(r"(?i)^(?:mailto|tel):", "", target) in words:
        return ""
    if "{" not in target:
        target = target.replace(" ", "%20")
    # With a bracket of its own, nobody could tell where it ends.
    return f" ({target.replace('(', '%28').replace(')', '%29')})"
