"""How much of a reference a short text repeats: BLEU-1 and -2, ROUGE-1 and -2, and METEOR.

All three see the same lower-cased words and numbers. METEOR matches stems but no synonyms, as WordNet has English only.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


@dataclass(frozen=True)
class Overlap:
    """One text against its reference. BLEU belongs to a corpus, so a text has only the counts that it is made of."""

    unigrams: int
    bigrams: int
    matched_unigrams: int
    matched_bigrams: int
    reference_length: int
    rouge_1: float
    rouge_2: float
    meteor: float


class _Tokenizer:
    """rouge-score's own drops accented letters, so that `schön` would equal `schün`."""

    @staticmethod
    def tokenize(text: str) -> list[str]:
        return _TOKEN.findall(text.lower())


class _NoSynonyms:
    @staticmethod
    def synsets(word: str) -> list[Any]:
        return []


def overlap(text: str, reference: str, stemmer: str) -> Overlap:
    """`stemmer` names a Snowball stemmer, such as `dutch`."""
    from nltk.translate.meteor_score import single_meteor_score

    words, wanted = _Tokenizer.tokenize(text), _Tokenizer.tokenize(reference)
    bleu = _bleu().sentence_score(" ".join(words), [" ".join(wanted)])
    rouge = _rouge().score(reference, text)
    return Overlap(
        unigrams=bleu.totals[0],
        bigrams=bleu.totals[1],
        matched_unigrams=bleu.counts[0],
        matched_bigrams=bleu.counts[1],
        reference_length=len(wanted),
        rouge_1=rouge["rouge1"].fmeasure,
        rouge_2=rouge["rouge2"].fmeasure,
        meteor=single_meteor_score(wanted, words, stemmer=_stemmer(stemmer), wordnet=_NoSynonyms),
    )


def corpus_overlap(items: Sequence[Overlap]) -> dict[str, float]:
    """Unsmoothed corpus BLEU from 0 to 100; the mean ROUGE F1 and METEOR from 0 to 1."""
    from sacrebleu.metrics.bleu import BLEU

    matched = [sum(item.matched_unigrams for item in items), sum(item.matched_bigrams for item in items)]
    totals = [sum(item.unigrams for item in items), sum(item.bigrams for item in items)]
    wanted = sum(item.reference_length for item in items)
    scores = {
        f"bleu_{n}": round(BLEU.compute_bleu(matched[:n], totals[:n], totals[0], wanted, max_ngram_order=n).score, 2)
        for n in (1, 2)
    }
    means = ("rouge_1", "rouge_2", "meteor")
    return scores | {name: round(fmean(getattr(item, name) for item in items), 4) for name in means}


@cache
def _bleu() -> Any:
    from sacrebleu.metrics.bleu import BLEU

    return BLEU(tokenize="none", max_ngram_order=2, effective_order=True)


@cache
def _rouge() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2"], tokenizer=_Tokenizer())


@cache
def _stemmer(name: str) -> Any:
    from nltk.stem.snowball import SnowballStemmer

    return SnowballStemmer(name)
