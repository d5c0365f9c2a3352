"""Translate the dev and test ads, and count the facts that survive."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from joblingua.tally import Tally
from joblingua.text.masking import unmask
from joblingua.translator.ads import Ad
from joblingua.translator.guards.survival import Survival
from joblingua.translator.whole_ads import AdTranslator


def translate_ads(ads: Sequence[Ad], translator: AdTranslator) -> tuple[list[Ad], Tally, dict[str, Any]]:
    """The ads with German segments in place of their own, their warnings by kind, and each split's fact survival."""
    tally, german = Tally(kept=len(ads)), list(ads)
    survival = {split.value: Survival() for split in sorted({ad.split for ad in ads})}
    for language in sorted({ad.language for ad in ads}):
        chosen = {index: ad.segments for index, ad in enumerate(ads) if ad.language == language}
        for index, translation in zip(chosen, translator.translate(list(chosen.values()), language), strict=True):
            german[index] = replace(ads[index], segments=translation.segments)
            for sentence in translation.sentences:
                text = unmask(sentence.german.text, sentence.german.masks)
                survival[ads[index].split].add(sentence.facts, sentence.own, text, bool(sentence.warnings))
                tally.note("segments")
                for kind in {warning.kind for warning in sentence.warnings}:
                    tally.note(f"segments with the warning {kind}")
    return german, tally, {split: counts.as_dict() for split, counts in survival.items()}


def with_fact_survival(metrics: dict[str, Any], facts: dict[str, Any]) -> dict[str, Any]:
    """The headline metrics with those of the facts: dev at the top level, and test under `test`."""

    def of(split: str) -> dict[str, float]:
        keys = {"fact_survival": "guarded", "own_fact_survival": "own"}
        return {key: facts[split][name] for key, name in keys.items() if name in facts.get(split, {})}

    return (
        {key: value for key, value in metrics.items() if key != "test"}
        | of("dev")
        | {"test": metrics["test"] | of("test")}
    )
