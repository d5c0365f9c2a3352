import json

import pytest

from joblingua.ads.zones.passages import Zone
from joblingua.errors import InputError
from joblingua.skills import esco_features, mentions
from joblingua.skills.examples import Example, read_examples
from joblingua.skills.finder import SkillFinder
from joblingua.skills.model import INTERCEPT, SkillModel, built_in_model
from joblingua.skills.training import fit, score


def test_the_built_in_weights_are_for_todays_features():
    model = built_in_model()
    assert set(model.wordings) == {*mentions.FEATURES, INTERCEPT}
    assert set(model.term_ranker) == set(model.sentence_ranker) == set(esco_features.FEATURES)


def test_scores_by_counts():
    examples = [
        Example("Welding and Python", "en", frozenset({"welding", "soldering"})),
        Example("A clean record", "en", frozenset()),
    ]
    counts = score(SkillFinder(), examples)
    assert (counts.examples, counts.with_skills, counts.labelled, counts.given, counts.right) == (2, 1, 2, 2, 1)
    assert (counts.precision, counts.recall, counts.rp_at_5) == (0.5, 0.5, 0.5)


def test_fitting_learns_what_a_team_does_not_count():
    examples = [
        Example(text, "en", frozenset({text} if zone is Zone.REQUIREMENTS else ()), zone)
        for text in ("welding", "cooking", "payroll", "plumbing", "roofing", "tiling")
        for zone in (Zone.REQUIREMENTS, Zone.TASKS)
    ]
    finder = SkillFinder()
    assert score(finder, examples).precision == 0.5
    fitted = score(SkillFinder(model=fit(finder, examples, penalty=0.1)), examples)
    assert (fitted.precision, fitted.recall) == (1, 1)


def test_fitting_from_zero_owes_nothing_to_the_finders_weights_and_keeps_its_other_parts():
    examples = [Example("welding", "en", frozenset({"welding"})), Example("cooking", "en", frozenset(), Zone.TASKS)]
    fitted = fit(SkillFinder(), examples, adapt=False)
    assert fit(SkillFinder(model=fitted), examples, adapt=False) == fitted != fit(SkillFinder(), examples)
    assert fitted.term_ranker == built_in_model().term_ranker


def test_refuses_examples_that_teach_nothing():
    with pytest.raises(InputError, match="None of the 1 examples"):
        fit(SkillFinder(), [Example("Welding", "en", frozenset({"a label of another list"}))])


def test_a_model_is_saved_and_loaded_whole(tmp_path):
    built_in_model().save(tmp_path)
    assert SkillModel.load(tmp_path) == built_in_model()


@pytest.mark.parametrize(("change", "message"), [({"format": 2}, "Upgrade"), ({"weights": {"x": 1}}, "damaged")])
def test_refuses_a_model_that_it_cannot_read(tmp_path, change, message):
    built_in_model().save(tmp_path)
    manifest = tmp_path / "joblingua.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(InputError, match=message):
        SkillModel.load(tmp_path)


def test_reads_examples(tmp_path):
    table = tmp_path / "examples.csv"
    table.write_text("text,language,skills,zone\nKochen und Backen,de,cooking|baking,Tasks\nA car,en,,\n")
    assert list(read_examples(table)) == [
        Example("Kochen und Backen", "de", frozenset({"cooking", "baking"}), Zone.TASKS),
        Example("A car", "en", frozenset()),
    ]
    table.write_text("text,language,skills,zone\nFree fruit,en,,benefits\n")
    with pytest.raises(InputError, match="row 2: zone is 'benefits'"):
        list(read_examples(table))
