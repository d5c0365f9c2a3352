"""Train the multilingual classifier, and classify dev and test: -> models/multilingual, data/scored/multilingual."""

from pathlib import Path

from joblingua.classifier.own import ClassifierSettings
from joblingua.files.atomic import new_folder
from joblingua.pipeline.multilingual import train_and_classify
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.scoring.items import write_items
from joblingua.translator.corpora.ads import read_ads

CLEAN_ADS = Path("data/clean/ads")
CLASSIFIER = Path("models/multilingual")
SCORED = Path("data/scored/multilingual")


def main() -> None:
    settings = param("classifier", ClassifierSettings)
    if settings.kind != "multilingual" or is_skipped(CLEAN_ADS):
        return skip("classifier.kind is not multilingual, or the data set has no ads", CLASSIFIER, SCORED)
    stand_ins = param("baselines.stand_in_sources", list[str])
    classifier, items = train_and_classify(read_ads(CLEAN_ADS), settings, stand_ins, param("seed", int))
    with new_folder(CLASSIFIER) as draft:
        classifier.save(draft, param("dataset", str))
    with new_folder(SCORED) as draft:
        write_items(draft, items)


if __name__ == "__main__":
    run_stage(main)
