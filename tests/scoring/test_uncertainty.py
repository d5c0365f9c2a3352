import json
import random

import pandas as pd
import pytest
from scipy import stats

from joblingua.scoring.intervals import f1_sample, headline_intervals
from joblingua.scoring.items import Item, headline, score_items, write_items
from joblingua.scoring.plots import lineage
from joblingua.scoring.translation import ngram_counts
from joblingua.scoring.uncertainty import bootstrap, paired_test, share


def verdicts(text):
    return share(range(len(text)), [mark == "+" for mark in text])


@pytest.mark.parametrize(("right", "n"), [(200, 400), (470, 500)])
def test_the_bootstrap_of_a_share_agrees_with_wilsons_interval(right, n):
    found = bootstrap(verdicts("+" * right + "-" * (n - right)), seed=1)
    wilson = stats.binomtest(right, n).proportion_ci(method="wilson")
    assert (found.value, found.n) == (right / n, n)
    assert (found.low, found.high) == pytest.approx(wilson, abs=0.006)


def test_a_perfect_score_is_not_certain():
    found = bootstrap(verdicts("+" * 20), seed=1)
    assert (found.low, found.high) == pytest.approx((0.025 ** (1 / 20), 1))


@pytest.mark.parametrize(("wins", "losses", "noise"), [(5, 0, True), (6, 0, False), (7, 3, True), (60, 30, False)])
def test_the_paired_test_of_shares_is_mcnemars(wins, losses, noise):
    same = "+-" * 200
    found = paired_test(verdicts(same + "+" * wins + "-" * losses), verdicts(same + "-" * wins + "+" * losses), seed=1)
    assert found.value == pytest.approx((wins - losses) / (400 + wins + losses))
    assert found.p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, abs=0.003)
    assert found.within_noise == noise


def test_equal_systems_are_within_noise_and_other_items_are_refused():
    assert paired_test(verdicts("+-+"), verdicts("+-+"), seed=1).p == 1
    with pytest.raises(ValueError, match="same items"):
        paired_test(verdicts("+-"), share([5, 6], [True, False]), seed=1)


def scored_ads(system="model", skill=0.6):
    draw, items = random.Random(3), []
    for number in range(240):
        field, language = draw.choice("aaabbc"), draw.choice(["en", "en", "fr"])
        reference = draw.choices(["Koch", "in", "Bern", "wir", "suchen"], k=12)
        texts = " ".join(reference[: draw.randint(5, 12)]), " ".join(reference)
        guess, counts = draw.choice("abcz"), [ngram_counts(name, *texts) for name in ("bleu", "chrf")]
        predicted = field if draw.random() < skill else guess
        split = ("dev", "test")[number % 2]
        items.append(Item(system, split, language, language, str(number), field, predicted, None, *counts))
    return items


def test_each_headline_metric_gets_its_size_and_interval(tmp_path):
    items = [*scored_ads(), *scored_ads("untranslated", 0.1)]
    write_items(tmp_path, items)
    facts = {"facts": 200, "own": 0.5, "guarded": 1.0, "silent_losses": 0, "kinds": {}}
    (tmp_path / "facts.json").write_text(json.dumps({"test": facts, "dev": {"facts": 0}}))
    intervals, figures = headline_intervals(tmp_path, tmp_path, seed=1), headline(score_items(items))
    assert intervals["dev"].keys() == figures.keys() - {"test"}
    for key, value in figures["test"].items():
        found = intervals["test"][key]
        assert found["n"] == 120
        assert found["low"] < found["value"] == pytest.approx(value, abs=2e-4)
        assert found["high"] > value
    assert intervals["test"]["own_fact_survival"]["low"] == pytest.approx(0.43, abs=0.01)
    assert intervals["test"]["fact_survival"]["method"] == "exact binomial"
    assert intervals == headline_intervals(tmp_path, tmp_path, seed=1)
    assert intervals["test"] != headline_intervals(tmp_path, tmp_path, seed=2)["test"]


def test_f1_is_paired_by_ad_and_not_by_row():
    better, worse = (pd.DataFrame(scored_ads(skill=skill)) for skill in (0.6, 0.5))
    assert paired_test(f1_sample(better), f1_sample(better[::-1]), seed=1).p == 1
    assert not paired_test(f1_sample(better), f1_sample(worse[::-1]), seed=1).within_noise


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (["base", "adapted", "readapted"], [("base", 10), ("readapted", 20)]),
        (["base"], [("base", 10)]),
        (["adapted"], [("adapted", 10)]),
        ([], []),
    ],
)
def test_the_curve_follows_the_exported_models_ancestors(runs, expected):
    rows = lineage({run: [{"updates": 10, "train_perplexity": 3}] for run in runs})
    assert [(row["run"], row["updates"]) for row in rows] == expected
