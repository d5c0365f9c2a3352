from random import Random

import numpy as np
import pytest

from joblingua.text.documents import Segment
from joblingua.translator.engines.sockeye.beam_allocation import Progress, Search
from joblingua.translator.engines.sockeye.constrained import ConstrainedDecoder
from joblingua.translator.glossary import Glossary
from joblingua.translator.translating import AdTranslator

START, END = 0, 1


def bigram_model(chances):
    table = np.log(np.asarray(chances, dtype=np.float32))
    return lambda rows, tokens: table[tokens]


def holds(output, phrase):
    return any(tuple(output[start : start + len(phrase)]) == phrase for start in range(len(output)))


@pytest.fixture
def prefers_2_3_4():
    """Writes 2 3 4. It accepts 5 6 in the place of 3, and hardly anywhere else."""
    chances = np.full((7, 7), 1e-6)
    for before, after, chance in [
        (START, 2, 1),
        (2, 3, 0.99),
        (3, 4, 1),
        (4, END, 1),
        (2, 5, 0.01),
        (5, 6, 1),
        (6, 4, 1),
    ]:
        chances[before, after] = chance
    return bigram_model(chances)


@pytest.mark.parametrize(("constraints", "output"), [([], [2, 3, 4]), ([(5, 6)], [2, 5, 6, 4]), ([(3,)], [2, 3, 4])])
def test_a_constraint_lands_where_the_model_accepts_it(prefers_2_3_4, constraints, output):
    assert Search(START, END, beam=4, max_length=8).run(prefers_2_3_4, constraints) == output


def test_a_constraint_does_not_continue_another_word(prefers_2_3_4):
    output = Search(START, END, beam=4, max_length=8, open_tokens={2}).run(prefers_2_3_4, [(5, 6)])
    assert any(output[i : i + 2] == [5, 6] and output[i - 1 : i] != [2] for i in range(len(output)))


def test_a_phrase_that_is_broken_off_begins_anew():
    progress = Progress(((5, 6, 7),))
    missing = [(progress := progress.after(token, may_begin=True)).missing for token in (5, 6, 2, 5, 5, 6, 7)]
    assert missing == [2, 1, 3, 2, 2, 1, 0]


@pytest.mark.parametrize("seed", range(60))
def test_every_constraint_appears_whatever_the_model_and_the_beam(seed):
    rng = Random(seed)
    model = bigram_model(np.random.default_rng(seed).dirichlet([0.3] * 12, size=12) + 1e-9)
    constraints = [tuple(rng.choices(range(2, 12), k=rng.randint(1, 3))) for _ in range(rng.randint(1, 4))]
    search = Search(START, END, rng.randint(1, 6), sum(map(len, constraints)) + rng.randint(1, 6), rng.choice([0, 2]))
    output = search.run(model, constraints)
    assert all(holds(output, phrase) for phrase in constraints)


def test_the_torch_model_writes_each_term_in_its_place(base, engine):
    glossary = Glossary([{"de": "Meer", "en": "ocean"}, {"de": "EFZ", "en": "CFC"}])
    translator = AdTranslator(engine, glossary, ConstrainedDecoder(base, engine).translate)
    known, unseen = translator.translate([[Segment("red ocean and dog")], [Segment("dog CFC house")]], "en")
    assert known.segments[0] == Segment("rot Meer und Hund")
    # The model never wrote EFZ in training. No mask shows that the search put it there, and not a placeholder.
    assert "EFZ" in unseen.text.split() and not unseen.segments[0].masks


def test_only_segments_with_a_term_pay_for_the_search(engine):
    searched = []
    translator = AdTranslator(
        engine, Glossary([{"de": "Meer", "en": "ocean"}]), lambda *case: searched.append(case[0].text)
    )
    translator.translate([[Segment("red dog"), Segment("old ocean")]], "en")
    assert searched == ["old ocean"]


def test_a_term_outside_the_vocabulary_goes_through_a_placeholder(base, engine):
    translator = AdTranslator(
        engine, Glossary([{"de": "Ωmega", "en": "cat"}]), ConstrainedDecoder(base, engine).translate
    )
    assert translator.translate([[Segment("red cat and dog")]], "en")[0].text == "rot Ωmega und Hund"
