"""The German classifier's weighted F1 on real ads, with and without the title memory.

    python benchmarks/title_memory.py DATA --classifier DIR [--translated FILE] [--split dev]

DIR is trained on DATA's German ads if it does not exist. FILE is what `joblingua translate -o FILE.jsonl` made of the
English ads. The French ads, and without FILE the English ones, reach the classifier untranslated.
"""

import argparse
from pathlib import Path

import pandas as pd
from coder_data import real_ads

from joblingua.classifier.prediction import Classify
from joblingua.classifier.stored import load_classifier, train_classifier
from joblingua.occupations.memory import TitleMemory
from joblingua.scoring.labels import label_scores
from joblingua.text.markup import plain_ad


def trained(data: Path, folder: Path) -> Classify:
    if not folder.exists():
        ads = pd.read_parquet(data / "public/ads.parquet").query("language == 'de' and split == 'train'")
        ads = ads.dropna(subset="field").fillna({"title": ""})
        folder.mkdir(parents=True)
        train_classifier(list(map(plain_ad, ads.title, ads.text)), list(ads.field), 1, "public", folder)
    return load_classifier(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--classifier", type=Path, required=True)
    parser.add_argument("--translated", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    args = parser.parse_args()
    classify = trained(args.data, args.classifier)
    for language in ("en", "fr"):
        ads = german = real_ads(args.data, language, args.split).dropna(subset="field").set_index("id")
        if language == "en" and args.translated:
            german = pd.read_json(args.translated, lines=True, dtype=False).set_index("id")
            ads = ads[ads.index.isin(german.index)]
            german = german.loc[ads.index]
        labels = TitleMemory.load()(list(ads.title), language)
        remembered = [label or title for label, title in zip(labels, german.title, strict=True)]
        line = f"{language}: {len(ads)} ads, {sum(map(bool, labels)) / len(ads):.0%} of their titles remembered."
        for name, titles in (("without", list(german.title)), ("with", remembered)):
            fields = [found.field for found in classify(list(map(plain_ad, titles, german.text)))]
            line += f" F1 {name} the memory {label_scores(list(ads.field), fields)['weighted_f1']:.3f}."
        print(line)


if __name__ == "__main__":
    main()
