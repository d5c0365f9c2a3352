"""Give ads their ISCO-08 unit group and job field, by comparing them with titles whose code is known."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NotRequired, TypedDict

import numpy as np

from joblingua.ads.ad import Ad
from joblingua.errors import InputError
from joblingua.ml.encoder import open_encoder
from joblingua.ml.esco import checked_taxonomy, esco_file, taxonomy_identity
from joblingua.occupations.calibration import confidences
from joblingua.occupations.catalogue import Catalogue, Findings
from joblingua.occupations.index import words_digest
from joblingua.occupations.isco import field_of, group_names, unit_groups
from joblingua.occupations.labels import Label, read_esco_labels, read_own_labels
from joblingua.occupations.model import CoderModel, Sources, built_in_model
from joblingua.occupations.own import OwnTitles
from joblingua.occupations.query import NO_JOB, Query
from joblingua.occupations.words import coded_languages
from joblingua.outcomes import Notice

log = logging.getLogger(__name__)

ADS_AT_ONCE = 100
CANDIDATES = 5
SURE = 0.8
"""The prefixes that have this confidence or more are right more than nine times in ten."""
GUESS_BELOW = 0.5
OWN_TITLE_PROBABILITY = 0.99
WORDS_IN_A_WHOLE_AD = 40
LEAST_PROBABILITY = 0.1
LEAST_PROBABILITY_OF_A_SHORT_TEXT = 0.5
"""A few words that are about no job at all still give some group a fair probability."""

TOO_VAGUE = Notice("too_vague", "The ad is too vague for a code. See the candidates.")
GUESS = Notice("guess", "The code is more likely wrong than right. Use isco_sure, or see the candidates.")


class Candidate(TypedDict):
    isco: str
    occupation: str
    confidence: float
    uri: NotRequired[str]


@dataclass(frozen=True)
class Coding:
    candidates: list[Candidate]
    warning: Notice | None
    """`NO_JOB` or `TOO_VAGUE` for an ad without a code, and `GUESS` for a doubtful code."""
    isco: str | None = None
    occupation: str | None = None
    isco_confidence: float | None = None
    isco_sure: str | None = None
    """The longest start of `isco` that is right nine times in ten."""
    field: str | None = None
    confidence: float | None = None


class Coder:
    """`model` is a team's own, in place of the built-in one. `sources` overrule those that it was fitted with.

    A language is indexed when its first ad is met.
    """

    def __init__(self, sources: Sources | None = None, model: CoderModel | None = None) -> None:
        self.sources = (sources or Sources()).filled_from(model.sources if model else Sources())
        self.encoder = open_encoder(self.sources.encoder)
        self._own_model = model
        self._taxonomy = checked_taxonomy(self.sources.taxonomy, "occupations") if self.sources.taxonomy else None
        self._own_labels = read_own_labels(self.sources.titles) if self.sources.titles else {}
        self.catalogue: Callable[[str], Catalogue] = cache(self._open_catalogue)
        self._own_titles = cache(lambda language: OwnTitles(self._own(language), language))

    def __call__(self, ads: Sequence[Ad]) -> list[Coding]:
        codings = {}
        for rows, queries, catalogue in self.batches(ads):
            found, probabilities = self._rank(queries, catalogue)
            calibrated = confidences(probabilities, self._model(catalogue).curves)
            for number, (row, query) in enumerate(zip(rows, queries, strict=True)):
                confidence = {level: float(values[number]) for level, values in calibrated.items()}
                occupations = None if found.occupations is None else found.occupations[number]
                doubt = _doubt(query, probabilities[number].max(), found.is_telling[number])
                if own_codes := self._own_codes(query, catalogue):
                    probabilities[number], doubt = _overruled(probabilities[number], own_codes), None
                    confidence = {level: float(probabilities[number].max()) for level in confidence}
                candidates = _candidates(probabilities[number], confidence["digits_4"], occupations, catalogue)
                codings[row] = Coding(candidates, doubt) if doubt else _coding(candidates, confidence)
        return [codings[row] for row in range(len(ads))]

    def probabilities(self, ads: Sequence[Ad]) -> np.ndarray:
        """A row for each ad with the probability of each of `unit_groups()`, also where the ad would get no code."""
        result = np.zeros((len(ads), len(unit_groups())), dtype=np.float32)
        for rows, queries, catalogue in self.batches(ads):
            for row, query, probabilities in zip(rows, queries, self._rank(queries, catalogue)[1], strict=True):
                result[row] = _overruled(probabilities, self._own_codes(query, catalogue))
        return result

    def identity(self) -> str:
        """Changes with the encoder, the titles, ESCO's files and the weights."""
        esco = taxonomy_identity(self._taxonomy, "occupations") if self._taxonomy else None
        weights = (self._own_model or built_in_model(bool(esco))).identity()
        parts = [self.encoder.identity, words_digest(*coded_languages()), weights, self._own_labels, esco]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]

    def batches(self, ads: Sequence[Ad]) -> Iterator[tuple[list[int], list[Query], Catalogue]]:
        """Ads of one language at a time: their numbers, what there is to go by in each, and the catalogue."""
        by_language = defaultdict(list)
        for row, ad in enumerate(ads):
            by_language[ad.language].append(row)
        for language, waiting in by_language.items():
            if language not in coded_languages():
                raise InputError(f"The occupation coder takes {', '.join(coded_languages())}, and not {language!r}.")
            for start in range(0, len(waiting), ADS_AT_ONCE):
                rows = waiting[start : start + ADS_AT_ONCE]
                yield rows, [Query.of(ads[row]) for row in rows], self.catalogue(language)

    def _model(self, catalogue: Catalogue) -> CoderModel:
        return self._own_model or built_in_model(bool(catalogue.uris))

    def _rank(self, queries: Sequence[Query], catalogue: Catalogue) -> tuple[Findings, np.ndarray]:
        model = self._model(catalogue)
        # A model that was fitted without ESCO still gives its URIs.
        occupations = (model.occupations or built_in_model(True).occupations) if catalogue.uris else None
        found = catalogue.find(queries, occupations)
        return found, model.groups.of_all(found.groups, len(unit_groups()))

    def _own_codes(self, query: Query, catalogue: Catalogue) -> set[str]:
        return self._own_titles(catalogue.language).codes(query.typed, query.title)

    def _open_catalogue(self, language: str) -> Catalogue:
        file = esco_file(self._taxonomy, "occupations", language) if self._taxonomy else None
        if self._taxonomy and file is None:
            log.warning("%s has no occupations_%s.csv, so those ads are coded without ESCO.", self._taxonomy, language)
        labels, descriptions = read_esco_labels(file, language) if file else ([], [])
        return Catalogue(language, self.encoder, labels, descriptions, self._own(language))

    def _own(self, language: str) -> list[Label]:
        return self._own_labels.get("", []) + self._own_labels.get(language, [])


def _overruled(probabilities: np.ndarray, codes: set[str]) -> np.ndarray:
    if not codes:
        return probabilities
    own = np.isin(unit_groups(), list(codes)) * (probabilities + 1e-6)
    return np.asarray(OWN_TITLE_PROBABILITY * own / own.sum() + (1 - OWN_TITLE_PROBABILITY) * probabilities)


def _doubt(query: Query, probability: float, is_telling: bool) -> Notice | None:
    """Why the ad gets no code."""
    if query.title.is_no_job:
        return NO_JOB
    if is_telling:
        return None
    is_whole_ad = len(query.text.split()) >= WORDS_IN_A_WHOLE_AD
    least = LEAST_PROBABILITY if is_whole_ad else LEAST_PROBABILITY_OF_A_SHORT_TEXT
    return None if query.text and probability >= least else TOO_VAGUE


def _candidates(
    probabilities: np.ndarray, confidence: float, occupations: np.ndarray | None, catalogue: Catalogue
) -> list[Candidate]:
    """The first has the calibrated `confidence`, and the others share what is left."""
    columns = np.argsort(-probabilities, kind="stable")
    shares = probabilities[columns] * (1 - confidence) / max(probabilities[columns[1:]].sum(), 1e-9)
    candidates = []
    for column, share in zip(columns[:CANDIDATES], [confidence, *shares[1:]], strict=False):
        code = unit_groups()[column]
        candidate = Candidate(
            isco=code, occupation=group_names()[code], confidence=round(float(min(share, confidence)), 4)
        )
        if occupations is not None and (members := np.flatnonzero(catalogue.by_group.of_label == column)).size:
            candidate["uri"] = catalogue.uris[members[occupations[members].argmax()]]
        candidates.append(candidate)
    return candidates


def _coding(candidates: list[Candidate], confidence: dict[str, float]) -> Coding:
    first = candidates[0]
    sure_digits = sum(confidence[f"digits_{digits}"] >= SURE for digits in (1, 2, 3, 4))
    return Coding(
        candidates,
        warning=GUESS if first["confidence"] < GUESS_BELOW else None,
        isco=first["isco"],
        occupation=first["occupation"],
        isco_confidence=first["confidence"],
        isco_sure=first["isco"][:sure_digits] or None,
        field=field_of(first["isco"]),
        confidence=round(confidence["field"], 4),
    )
