import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joblingua.text.documents import Segment, join_document, split_document
from joblingua.text.duplicates import near_duplicate_groups
from joblingua.text.markup import strip_markup
from joblingua.text.segmenting import split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "de",
            ["Sie sind Dipl. Pflegefachfrau mit mind. 3 Jahren Praxis.", "Wir zahlen einen 13. Monatslohn!", "Fragen?"],
        ),
        ("de", ["Sie kennen z. B. Excel.", "Wir bestehen seit 1990.", "«Qualität» zählt."]),
        ("de", ["wir suchen einen koch.", "sie kochen gern."]),
        ("en", ["You use e.g. Python.", "(Training is given.)", "Write to jobs@example.org.", "Thanks."]),
        ("fr", ["Vous aimez le contact ?", "Appelez M. Favre."]),
        ("it", ["Ai sensi del D. Lgs. 196.", "Si offre un contratto."]),
    ],
)
def test_splits_sentences(language, sentences):
    assert split_sentences(" ".join(sentences), language) == sentences


def test_segments_know_their_line_bullet_and_masks():
    assert split_document("Koch\n\n- Kochen. Putzen. • Infos: www.example.org", "de") == [
        Segment("Koch"),
        Segment("Kochen.", line=2, bullet="- "),
        Segment("Putzen.", line=2),
        Segment("Infos: <ph1>", ("www.example.org",), 2, "• "),
    ]


PARTS = ["Koch", "kocht", "13", ".", "!", " ", " ", "\n", "- ", "•", "«", "(", "a@example.org", "<ph1>", "z. B."]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=25))
def test_a_document_survives_splitting(parts):
    text = strip_markup("".join(parts))
    assert join_document(split_document(text, "de")) == text


def test_groups_near_duplicates_through_any_of_their_texts():
    ad = "Wir suchen für unser Restaurant in Bern per sofort einen Koch mit Freude an regionaler Küche"
    texts = [ad, "We need a cook", ad.upper() + " 80%", "Etwas ganz anderes steht hier", ad + "!"]
    groups = near_duplicate_groups(texts, owners=[0, 1, 2, 3, 1])
    assert groups[0] == groups[1] == groups[2] != groups[3]
