from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joblingua.translator.corpora.pairs import Pair
from joblingua.translator.engines.sockeye.subwords import (
    BpeSettings,
    Subwords,
    join_tokens,
    learn_subwords,
    split_words,
)
from joblingua.translator.training.examples import with_placeholders

PARTS = ["Koch", "Köchin", "l'", "(", ")", "-", "/", ".", "@@", "@", "13", "m²", "<ph1>", "<seg>", " ", " "]


@pytest.fixture(scope="module")
def subwords(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bpe")
    learn_subwords([" ".join(PARTS)] * 3, ["de", "fr"], BpeSettings(merges=4), folder)
    return Subwords(folder)


def test_signs_carry_the_spacing():
    assert split_words("Koch/Köchin (80%) <ph1>.") == [
        "Koch",
        "￭/￭",
        "Köchin",
        "(",
        "￭8",
        "￭0",
        "￭%",
        "￭)",
        "<ph1>",
        "￭.",
    ]


def test_the_vocabulary_holds_the_control_tokens_from_the_start(subwords):
    assert list(subwords.vocabulary)[:4] == ["<pad>", "<unk>", "<s>", "</s>"]
    assert {"<seg>", "<2de>", "<2fr>", "<ph1>", "<ph10>"} <= subwords.vocabulary.keys()


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(parts=st.lists(st.sampled_from(PARTS), max_size=12))
def test_text_of_known_characters_survives_with_no_unknown_token(subwords, parts):
    text = " ".join("".join(parts).split())
    tokens = subwords.encode(text)
    assert join_tokens(tokens) == text
    assert set(tokens) <= subwords.vocabulary.keys()


def test_placeholders_stand_for_the_same_word_on_both_sides():
    pair = Pair("en", "Tom war 2019 in Bern, siehe <ph1>", "in Bern, Tom was 20, see <ph1>")
    for seed in range(20):
        hidden = with_placeholders(pair, Random(seed))
        tom, bern = hidden.german.split()[0], hidden.german.split()[4].rstrip(",")
        assert len({tom, bern, "<ph1>", "Tom", "Bern"}) == 5
        assert hidden.foreign == f"in {bern}, {tom} was 20, see <ph1>"
