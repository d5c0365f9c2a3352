"""Ads whose occupation is known: those of a table, and synthetic ones made of the built-in titles."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

from joblingua.ads.ad import Ad, read_ad
from joblingua.errors import RowError
from joblingua.files.reading import Row
from joblingua.occupations.heads import find_head
from joblingua.occupations.isco import unit_group
from joblingua.occupations.labels import built_in_labels, topic_labels
from joblingua.occupations.words import ENGLISH

SPECIFIC_SHARE = 0.8
"""A head is specific if this share of the titles that have it are of one unit group."""
RECRUITERS = ("2423", "3333")
RECRUITER_SHARE = 0.15
SYLLABLES = ("ba", "ron", "ti", "vex", "mo", "lan", "sur", "ko", "del", "fi", "nor", "ax")


@dataclass(frozen=True)
class CodedAd:
    ad: Ad
    codes: tuple[str, ...]
    """Each of them is right."""
    uris: tuple[str, ...] = ()
    """ESCO's occupations, where they are known."""
    weight: float = 1
    """Lower for a code that nobody checked, such as a crosswalk's."""


def read_coded_ad(row: Row) -> CodedAd:
    """An ad with `isco`, and optionally `esco` and `weight`. Several right codes or URIs are parted by `|`."""
    cells = re.findall(r"[^\s|;,\[\]\"']+", row["isco"])
    codes = tuple(filter(None, map(unit_group, cells)))
    if not codes or len(codes) < len(cells):
        raise RowError(
            row.place, "isco", f"is {row['isco']!r}. Give unit groups of ISCO-08, such as 2512 or 2512|2513."
        )
    weight = row["weight"].replace(",", ".") or "1"
    if not re.fullmatch(r"\d*\.?\d+", weight) or not 0 < float(weight) <= 1:
        raise RowError(row.place, "weight", f"is {row['weight']!r}. Give a number above 0 and up to 1, or none.")
    return CodedAd(read_ad(row), codes, tuple(row["esco"].replace("|", " ").split()), float(weight))


def synthetic_ads(language: str, count: int, weight: float, random: Random) -> list[CodedAd]:
    """Built-in titles, alone or beside a word that would pull the code: another trade's topic or title, or a firm.

    Real ads have too few of each kind to teach that the head decides. Recruiters get further ones, since any job at all
    may stand beside their title.
    """
    labels, topics = built_in_labels(language), topic_labels(language)
    nouns = [find_head([label.text], language).noun for label in labels]
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label, noun in zip(labels, nouns, strict=True):
        groups[noun][label.isco] += 1
    coded = []
    for label, noun in random.sample(list(zip(labels, nouns, strict=True)), count):
        titles = [label.text]
        if noun and groups[noun][label.isco] >= SPECIFIC_SHARE * groups[noun].total():
            topic, other = random.choice(topics).text, random.choice(labels).text
            firm = "".join(random.sample(SYLLABLES, 3))
            titles += [f"{label.text} {topic}", f"{label.text} - {topic}", f"{label.text} {firm} {topic}"]
            titles.append(_beside(label.text, other, language))
        coded.append((random.choice(titles), label.isco))
    recruiters = [label for label in labels if label.isco in RECRUITERS]
    for label in random.choices(recruiters, k=round(RECRUITER_SHARE * count)):
        coded.append((_beside(label.text, random.choice(labels).text, language), label.isco))
    return [CodedAd(Ad("", title, "", language), (code,), weight=weight) for title, code in coded]


def _beside(title: str, other: str, language: str) -> str:
    """Both in one title, whose head is that of the first."""
    return f"{other} {title}" if language == ENGLISH else f"{title} {other}"
