import string

import pytest

from joblingua.ml.signs import Signs

ASCII = Signs(string.printable.__contains__)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Cook – full time", "Cook - full time"),
        ("8–10 hours", "8-10 hours"),
        ("8—10 hours", "8-10 hours"),
        ("We pay—as always—well", "We pay - as always - well"),
        ("le label « Top » et « Bio »", 'le label "Top" et "Bio"'),
        ("das «Team» und „Wir“ und “us”", 'das "Team" und "Wir" und "us"'),
        ("and more…", "and more..."),
    ],
)
def test_a_sign_that_the_vocabulary_lacks_becomes_a_plain_one(text, plain):
    assert ASCII.plain(text) == plain


def test_a_sign_that_the_vocabulary_has_stays():
    assert Signs(lambda sign: sign != "…").plain("« a » b—c…") == "« a » b—c..."


def test_a_sign_is_known_only_if_its_plain_form_is():
    assert all(map(ASCII.knows, "–—«»“”„…"))
    assert not ASCII.knows("★")
    assert not Signs("abc-".__contains__).knows("«")
