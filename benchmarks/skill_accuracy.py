"""Score the skills that `extract` finds. DATA holds the folders `demands` and `audit`.

python benchmarks/skill_accuracy.py DATA list [--sample 200]
python benchmarks/skill_accuracy.py DATA esco --taxonomy DIR [--split dev]

`list` gives the share of labelled phrases that the built-in list finds. The labels name only some of an ad's skills, so
precision needs a reader: `--sample` prints random skills with their sentences.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import pandas as pd
from skill_data import linking_sets, without_skills

import joblingua
from joblingua.ads.ad import read_ad, single_row
from joblingua.skills.finder import SkillFinder
from joblingua.skills.training import score


def list_recall(data: Path, sample: int) -> None:
    labels = pd.read_csv(data / "demands/labels.csv", dtype=str, usecols=["id", "skills"]).fillna("")
    ads = pd.read_parquet(data / "audit/ads.parquet", columns=["id", "language", "title", "text"]).merge(labels)
    extracted = joblingua.extract(ads.drop(columns="skills"), skills=True)
    labelled, found, given = Counter[str](), Counter[str](), []
    for ad, skills in zip(ads.to_dict("records"), extracted["skills"], strict=True):
        given += [(ad, skill) for skill in skills]
        for phrase in filter(str.strip, ad["skills"].split(";")):
            labelled[ad["language"]] += 1
            found[ad["language"]] += any(is_same_mention(phrase, skill["mention"]) for skill in skills)
    for language in sorted(labelled):
        print(f"{language}: {found[language]} of {labelled[language]}")
    print(f"Found {found.total()} of {labelled.total()} ({found.total() / labelled.total():.1%}), gave {len(given)}.")
    for number, (ad, skill) in enumerate(random.Random(0).sample(given, sample)):
        text = read_ad(single_row(ad["text"], ad["title"]), ad["language"]).text
        start = max(text.find(skill["mention"]), 0)
        around = " ".join(text[max(0, start - 50) : start + len(skill["mention"]) + 30].split())
        print(f"{number} {skill['label']} {skill['confidence']} [{skill['mention']}] {around}")


def is_same_mention(phrase: str, mention: str) -> bool:
    """Whether all the words of one are among the other's. It shares no code with the finder."""
    ours, theirs = (set(re.findall(r"[\w+#]+", text.casefold())) for text in (mention, phrase))
    return ours <= theirs or theirs <= ours


def linking(data: Path, finder: SkillFinder, split: str) -> None:
    for name, examples in linking_sets(data, split).items():
        counts = score(finder, examples)
        print(
            f"{name}: {counts.examples} texts, RP@5 {counts.rp_at_5:.1%}, RP@10 {counts.rp_at_10:.1%}, "
            f"MRR {counts.mrr:.1%}. Of {counts.given} sure skills {counts.right} are labelled, and their confidences "
            f"add up to {counts.confidence:.0f}."
        )
    counts = score(finder, without_skills(data, split))
    print(f"{counts.examples} texts without a skill, read as requirements, get {counts.given} skills.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=["list", "esco"])
    parser.add_argument("--taxonomy", default="esco")
    parser.add_argument("--split", default="test")
    parser.add_argument("--sample", type=int, default=0)
    args = parser.parse_args()
    if args.task == "list":
        list_recall(args.data, args.sample)
    else:
        linking(args.data, SkillFinder(taxonomy=args.taxonomy), args.split)


if __name__ == "__main__":
    main()
