"""Score German versions of the dev and test ads. The classifier is passed in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from joblingua.errors import InputError
from joblingua.languages import GERMAN, language_code
from joblingua.scoring.items import Item
from joblingua.scoring.translation import ngram_counts
from joblingua.tally import Tally
from joblingua.text.documents import join_document
from joblingua.text.markup import one_line, plain_ad
from joblingua.translator.corpora.ads import Ad

Texts = Mapping[tuple[str, str], str]
"""A text for an ad, by the ad's language and id."""
Classify = Callable[[Sequence[str]], Sequence[tuple[str, float | None]]]


def own_texts(ads: Iterable[Ad]) -> Texts:
    return {(ad.language, ad.id): ad.text for ad in ads}


def reference_texts(ads: Iterable[Ad]) -> Texts:
    return {(ad.language, ad.id): join_document(ad.reference) for ad in ads if ad.reference}


def outside_texts(rows: Iterable[Mapping[str, str]], ads: Sequence[Ad]) -> tuple[Texts, Tally]:
    """Translations made elsewhere, matched to `ads` by id, and by source language where a row gives one."""
    tally, texts = Tally(), {}
    languages: dict[str, list[str]] = {}
    for ad in ads:
        languages.setdefault(ad.id, []).append(ad.language)
    for row in rows:
        # Some tools label a translation with the language that it is in.
        stated = language_code(row["language"])
        matching = [language for language in languages.get(row["id"], []) if stated in (None, GERMAN, language)]
        if len(matching) > 1:
            raise InputError(
                f"{row['origin']}: ads in several languages have the id {row['id']!r}. Add a language column."
            )
        if not matching or not row["text"]:
            tally.drop("no text" if matching else "no dev or test ad has this id")
        elif (matching[0], row["id"]) in texts:
            raise InputError(f"{row['origin']}: a second translation of the ad {row['id']!r}. Keep one.")
        else:
            texts[matching[0], row["id"]] = plain_ad(row["title"], row["text"])
    tally.keep(len(texts))
    tally.note("ads without an outside translation", len(ads) - len(texts))
    return texts, tally


def judge(system: str, ads: Sequence[Ad], texts: Texts, classify: Classify | None, references: Texts) -> list[Item]:
    """An item for each ad that has a text: its predicted field, and its n-gram counts if it has a reference."""
    ads = [ad for ad in ads if (ad.language, ad.id) in texts]
    german = [texts[ad.language, ad.id] for ad in ads]
    items = predicted_items(system, ads, classify(german) if classify else [("", None)] * len(ads))
    for place, text in enumerate(german):
        if reference := references.get((ads[place].language, ads[place].id)):
            bleu, chrf = (ngram_counts(metric, text, reference) for metric in ("bleu", "chrf"))
            items[place] = replace(items[place], bleu=bleu, chrf=chrf)
    return items


def set_name(ad: Ad) -> str:
    """The name of the ad's test set."""
    return f"{ad.language}_{ad.source}" if ad.source else ad.language


def predicted_items(system: str, ads: Sequence[Ad], predictions: Sequence[tuple[str, float | None]]) -> list[Item]:
    spellings = {ad.field.casefold(): ad.field for ad in ads}
    return [
        Item(
            system=system,
            split=ad.split.value,
            test_set=set_name(ad),
            language=ad.language,
            id=ad.id,
            field=ad.field,
            predicted=spellings.get(one_line(field).casefold(), field),
            confidence=confidence,
        )
        for ad, (field, confidence) in zip(ads, predictions, strict=True)
    ]
