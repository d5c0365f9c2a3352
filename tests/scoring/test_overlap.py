import math

import pytest
from sacrebleu.metrics.bleu import BLEU

from joblingua.scoring.overlap import corpus_overlap, overlap


def test_scores_worked_by_hand():
    item = overlap("A salary of €2500 monthly", "A good salary of €2500 per month", "english")
    assert (item.unigrams, item.matched_unigrams, item.bigrams, item.matched_bigrams) == (5, 4, 4, 2)
    brevity = math.exp(1 - 7 / 5)
    precision, recall = 4 / 5, 4 / 7
    assert corpus_overlap([item]) == pytest.approx(
        {
            "bleu_1": 100 * brevity * precision,
            "bleu_2": 100 * brevity * math.sqrt(precision * 2 / 4),
            "rouge_1": 2 * 4 / (5 + 7),
            "rouge_2": 2 * 2 / (4 + 6),
            # `monthly` has the stem of `month`, so five words match, in three runs.
            "meteor": 5 / (0.9 * 7 + 0.1 * 5) * (1 - 0.5 * (3 / 5) ** 3),
        },
        rel=1e-3,
    )
    assert item.rouge_1 == pytest.approx(2 * precision * recall / (precision + recall))


def test_corpus_bleu_is_sacrebleus():
    texts, references = ["je werkt 32 uur", "een vast contract"], ["je werkt 36 uur per week", "een vast contract"]
    items = [overlap(text, reference, "dutch") for text, reference in zip(texts, references, strict=True)]
    wanted = BLEU(max_ngram_order=2).corpus_score(texts, [references]).score
    assert corpus_overlap(items)["bleu_2"] == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize(
    ("text", "reference", "rouge"), [("schön", "schün", 0), ("14,50", "14,60", 0), ("Uur!", "uur", 1)]
)
def test_accents_and_decimals_count_but_case_and_marks_do_not(text, reference, rouge):
    assert overlap(text, reference, "german").rouge_1 == rouge


def test_an_empty_text_scores_nothing():
    assert set(corpus_overlap([overlap("", "een vast contract", "dutch")]).values()) == {0}
