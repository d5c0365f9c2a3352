"""How many facts of English ads stand in their translations, as an oracle that shares no code with the guards sees it.

    joblingua translate ads.csv --model google-t5/t5-small --int8 --beam 2 -o german.jsonl
    python benchmarks/translation_facts.py ads.csv german.jsonl

A loss counts as warned only if a warning of its ad quotes the lost fact, or the start of a sentence of its line.
"""

import argparse
import csv
import json
import re
from collections import Counter
from pathlib import Path

from fact_oracle import Found, compare


def is_warned(found: Found, warnings: list[dict[str, str]]) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\W\d]", "", text.lower())

    quotes = [quote for warning in warnings for quote in re.findall(r'"([^"]+)"', warning["message"])]
    for quote in quotes:
        start = letters(quote)[:30]
        if start and start in letters(found.line) and (found.words.strip() in quote or quote.endswith("…")):
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ads", type=Path, help="a CSV file with title and text")
    parser.add_argument("translations", type=Path, help="what translate wrote for it, as JSON Lines")
    parser.add_argument("--show", action="store_true", help="print each loss")
    args = parser.parse_args()
    csv.field_size_limit(2**30)
    with args.ads.open(encoding="utf-8", newline="") as file:
        ads = list(csv.DictReader(file))
    with args.translations.open(encoding="utf-8") as file:
        translations = [json.loads(line) for line in file]

    facts, losses, silent, kinds = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    invented = 0
    for ad, german in zip(ads, translations, strict=True):
        stated, lost, added = compare(f"{ad['title']}\n{ad['text']}", f"{german['title']}\n{german['text']}")
        facts.update(found.fact.kind for found in stated)
        kinds.update(warning["kind"] for warning in german["warnings"])
        invented += len(added)
        for found in lost:
            warned = is_warned(found, german["warnings"])
            losses[found.fact.kind] += 1
            silent[found.fact.kind] += not warned
            if args.show:
                start = max(0, found.line.find(found.words) - 60)
                print(german["id"], "warned" if warned else "SILENT", *found.fact, "|", found.line[start : start + 140])
        for found in added if args.show else ():
            print(german["id"], "ADDED", *found.fact, "|", found.line[:140])

    print("| Kind | Facts | Survive | Lost | Lost without a warning |\n|---|---|---|---|---|")
    rows = [(kind, count, losses[kind], silent[kind]) for kind, count in facts.most_common()]
    for kind, count, gone, unwarned in [*rows, ("all", facts.total(), losses.total(), silent.total())]:
        print(f"| {kind} | {count} | {1 - gone / count:.2%} | {gone} | {unwarned} |")
    print(f"Amounts and times that only a translation has: {invented}")
    print(f"Ads with a warning: {sum(bool(ad['warnings']) for ad in translations)} of {len(ads)}", dict(kinds))


if __name__ == "__main__":
    main()
