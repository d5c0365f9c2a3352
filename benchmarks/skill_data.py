"""The public examples that the skill model is fitted and scored on. DATA holds the folders `demands` and `audit`."""

import hashlib
from pathlib import Path

import pandas as pd

from joblingua.ads.ad import read_ad, single_row
from joblingua.ads.zones.passages import Zone
from joblingua.skills.examples import Example
from joblingua.skills.sentences import passage_sentences

SENTENCE_SETS = ("house", "tech", "techwolf")
TERM_LANGUAGES = ("de", "fr")
NEGATIVES = 200
LABELS = Path(__file__).parent.parent / "results/skill_labels.csv"
"""Model-labelled: the right ones among the built-in list's matches in a sentence, which is named by its digest."""


def list_table(data: Path) -> pd.DataFrame:
    """The `skills` table for the built-in list."""
    labels = pd.read_csv(LABELS, dtype=str, keep_default_na=False)
    ads = pd.read_parquet(data / "audit/ads.parquet").fillna({"title": ""}).set_index("id")
    texts: dict[str, str] = {}
    for identifier in labels.id.unique():
        texts |= sentences_by_digest(*ads.loc[identifier, ["title", "text", "language"]])
    if lost := set(labels.sentence) - set(texts):
        raise SystemExit(
            f"{len(lost)} sentences of {LABELS} are not in their ads. Has the cutting of sentences changed?"
        )
    return labels.assign(id=labels.sentence, text=labels.sentence.map(texts)).drop(columns="sentence")


def sentences_by_digest(title: str, text: str, language: str) -> dict[str, str]:
    ad = read_ad(single_row(text, title), language)
    sentences = [one.text for part in (ad.title, ad.text) for one in passage_sentences(part, Zone.OTHER, language)]
    return {hashlib.sha256(sentence.encode()).hexdigest()[:12]: sentence for sentence in sentences}


def esco_table(data: Path) -> pd.DataFrame:
    """The `skills` table for ESCO. The sources have no training split, so their dev split trains."""
    rows = []
    for split, own in (("train", "dev"), ("test", "test")):
        for source, examples in (linking_sets(data, own) | {"no skill": without_skills(data, own)}).items():
            rows += [(source, split, one.language, one.text, "|".join(sorted(one.skills))) for one in examples]
    return pd.DataFrame(rows, columns=["source", "split", "language", "text", "skills"])


def linking_sets(data: Path, split: str) -> dict[str, list[Example]]:
    """Real English sentences that name ESCO skills, and national terms that have an exact match in ESCO."""
    sentences = pd.read_parquet(data / "demands/sentences.parquet").query("split == @split")
    terms = pd.read_parquet(data / "demands/terms.parquet").query("split == @split")
    sets = {}
    for source in SENTENCE_SETS:
        rows = sentences[sentences["source"] == source]
        sets[source] = _examples(rows["text"], "en", rows["skills"])
    for language in TERM_LANGUAGES:
        rows = terms[terms["language"] == language]
        sets[f"{language} terms"] = _examples(rows["text"], language, rows["exact"])
    return {name: examples for name, examples in sets.items() if examples}


def without_skills(data: Path, split: str) -> list[Example]:
    """Sentences in which SkillSpan's experts marked nothing, and lines of five languages' benefits and contacts."""
    spans = pd.read_parquet(data / "demands/spans.parquet").query(
        "split == @split and source.str.startswith('skillspan')"
    )
    unmarked = spans[spans["spans"].map(len) == 0]
    zones = pd.read_parquet(data / "demands/zones.parquet").query("split == @split and zone in ('benefits', 'contact')")
    lines = zones.assign(text=zones["text"].str.split("\n")).explode("text")
    examples = []
    for rows in (unmarked, lines):
        rows = rows[rows["text"].str.contains("[a-z]{3}") & (rows["text"].str.len() < 200)].drop_duplicates("text")
        rows = rows.sample(NEGATIVES, random_state=0)
        examples += [
            Example(text, code, frozenset()) for text, code in zip(rows["text"], rows["language"], strict=True)
        ]
    return examples


def _examples(texts: "pd.Series[str]", language: str, skills: "pd.Series[list[str]]") -> list[Example]:
    return [Example(text, language, frozenset(ids)) for text, ids in zip(texts, skills, strict=True) if len(ids)]
