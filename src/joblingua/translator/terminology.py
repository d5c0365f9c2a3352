"""How many glossary terms reach the German text: with no enforcement, by placeholders, and by constrained search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from joblingua.text.documents import Segment
from joblingua.translator.ads import Ad
from joblingua.translator.engine import Engine
from joblingua.translator.glossary import Glossary, Match, count_terms
from joblingua.translator.splits import Split
from joblingua.translator.whole_ads import AdTranslator, Constrain

Enforcement = Literal["none", "placeholders", "constrained"]


def ad_translator(enforcement: Enforcement, engine: Engine, glossary: Glossary, constrain: Constrain) -> AdTranslator:
    if enforcement == "none":
        return AdTranslator(engine)
    return AdTranslator(engine, glossary, constrain if enforcement == "constrained" else None)


def term_accuracy(
    ads: Sequence[Ad], engine: Engine, glossary: Glossary, constrain: Constrain, most: int
) -> dict[str, dict[str, Any]]:
    """For dev and test, on up to `most` segments that hold a term: the share of terms that come out.

    `own` is what the model or the search achieves. `guarded` also counts the terms that a guard put in afterwards.
    """
    scores: dict[str, dict[str, Any]] = {}
    for split in (Split.DEV, Split.TEST):
        found = [
            (replace(segment, line=0), ad.language, matches)
            for ad in ads
            if ad.split is split and ad.language in engine.languages
            for segment in ad.segments
            if (matches := glossary.find(segment.text, ad.language))
        ]
        cases = [found[index * len(found) // most] for index in range(most)] if len(found) > most else found
        terms = sum(len(matches) for _, _, matches in cases)
        scores[split] = {"segments": len(cases), "terms": terms}
        for enforcement in ("none", "placeholders", "constrained") if cases else ():
            translator = ad_translator(enforcement, engine, glossary, constrain)
            own, guarded = map(sum, zip(*(_count(translator, *case) for case in cases), strict=True))
            scores[split][enforcement] = {"own": round(own / terms, 4), "guarded": round(guarded / terms, 4)}
    return scores


def _count(translator: AdTranslator, segment: Segment, language: str, matches: list[Match]) -> tuple[int, int]:
    [translation] = translator.translate([[segment]], language)
    terms = [match.german for match in matches]
    guarded = count_terms(translation.text, terms)
    if translator.constrain:
        # A segment that the search gave up on went through placeholders, and is no success of the search.
        return count_terms(translation.segments[0].text, terms), guarded
    return guarded - sum(value in terms for value in translation.misplaced), guarded
