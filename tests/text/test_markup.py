import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joblingua.text.markup import one_line, strip_markup


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ('</div> <div id="profil">Profil minimum requis :&nbsp;', "Profil minimum requis :"),
        (
            "<h2>Aufgaben</h2>\n<ul>\n<li><p>Planen</p></li><li>Bauen &amp; prüfen</li></ul>",
            "Aufgaben\n• Planen\n• Bauen & prüfen",
        ),
        ("<P>Eins<BR>zwei</P><p>drei <b>fett</b>.</p>", "Eins\nzwei\ndrei fett."),
        ("<ul><li></li><li>Eins</li><li> </li></ul>Ende", "• Eins\nEnde"),
        ("<style>p {color: red}</style><p>Text</p><script>alert(1)</script><!-- note -->", "Text"),
        ("&lt;p&gt;Koch &amp;amp; Kellner&lt;/p&gt;", "Koch & Kellner"),
        ("cantine d&#39;entreprise", "cantine d'entreprise"),
        (
            "## Your role\n**Lead** the [team](https://example.org/t)",
            "Your role\nLead the team (https://example.org/t)",
        ),
        ("Eins\r\n\r\n\r\n\r\nzwei\u2028drei", "Eins\n\nzwei\ndrei"),
        ("Pfle\xadge\u200b  Ku\u0308che", "Pflege Küche"),
        ("<p>Mail: Anna <anna@example.org></p>", "Mail: Anna <anna@example.org>"),
    ],
)
def test_strips_markup(raw, plain):
    assert strip_markup(raw) == plain


@pytest.mark.parametrize("text", ["<5 years, >2 languages", "R&D, C# and Mitarbeiter*in", "example.org/?a=1&copy=2"])
def test_leaves_plain_text(text):
    assert strip_markup(text) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_one_line_cannot_misalign_a_corpus(text):
    assert len(one_line(text).splitlines()) <= 1
