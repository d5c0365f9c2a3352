"""All that the coder knows of one language, and the candidates that it draws from that for an ad."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from joblingua.ml.encoder import Encoder
from joblingua.ml.label_index import LABEL_TOKENS, LabelGroups
from joblingua.ml.tfidf import STEM_LETTERS, stem_counts, words_of
from joblingua.occupations.cleaning import Title, masculine
from joblingua.occupations.features import SAME_SPELLING, FeatureExtractor, Features, Similarities, share_of_best
from joblingua.occupations.index import TitleIndex
from joblingua.occupations.isco import unit_groups
from joblingua.occupations.labels import Label
from joblingua.occupations.query import Query
from joblingua.occupations.ranker import Candidates, Ranker
from joblingua.occupations.words import ENGLISH, everyday_titles, words_for

SHORTLIST = 32
TEXT_TOKENS = 96
LEAST_FAMILIARITY = 0.4
WORDS_OF_A_TITLE = 10
# The sum of these features chooses the shortlist.
SHORTLISTED_BY = {
    "spelling_share": 1.0,
    "centre_share": 1.5,
    "meaning_share": 0.5,
    "profile": 1.0,
    "head_spelling": 1.0,
    "noun_share": 1.0,
    "topic": 1.0,
    "text_share": 1.0,
    "text_topics_share": 0.5,
    "text_meaning_share": 1.0,
    "occupation": 1.0,
    "common": 0.3,
}


@dataclass(frozen=True)
class Findings:
    """What a catalogue finds for some ads. Each array has a row for each ad."""

    groups: Candidates
    occupations: np.ndarray | None
    """A score for each of ESCO's occupations, which ranks those of one unit group."""
    is_telling: np.ndarray
    """Whether the title says anything of the occupation."""


class Catalogue:
    """`taxonomy` and `descriptions` are ESCO's in that language, and `own` are a team's titles."""

    def __init__(
        self,
        language: str,
        encoder: Encoder,
        taxonomy: Sequence[Label] = (),
        descriptions: Sequence[Label] = (),
        own: Sequence[Label] = (),
    ) -> None:
        self.language, self._encoder = language, encoder
        self._index = index = TitleIndex(language, encoder, taxonomy, own)
        self._groups = FeatureExtractor(index, descriptions, lambda label: label.isco, unit_groups())
        first_labels = {label.uri: row for row, label in reversed(list(enumerate(index.labels))) if label.uri}
        self.uris = sorted(first_labels)
        self._uri_keys = np.array([zlib.crc32(uri.encode()) for uri in self.uris], dtype=np.int64)
        self._preferred = [first_labels[uri] for uri in self.uris]
        self._occupations = (
            FeatureExtractor(index, descriptions, lambda label: label.uri, self.uris) if self.uris else None
        )
        del index.ngrams  # The extractors have what they need of them.
        self.by_group = LabelGroups([index.labels[row].isco for row in self._preferred], unit_groups())
        """ESCO's occupations, in the order of `uris`."""

        # The built-in lists are longer for the groups that are often advertised.
        titles = [sum(len(everyday_titles(code)[group]) for code in (language, ENGLISH)) for group in unit_groups()]
        self._priors = {"common": np.log(titles) - 3, "labels": np.log(self._groups.classes.sizes) - 3}
        for digit in "123456789":
            self._priors[f"major_{digit}"] = np.array([code[0] == digit for code in unit_groups()])
        self._families = {
            name: np.array([[one[:digits] == other[:digits] for one in unit_groups()] for other in unit_groups()], "f")
            for name, digits in (("major", 1), ("sub_major", 2))
        }

    def similarities(self, titles: Sequence[Title]) -> Similarities:
        vectors = self._encoder([title.text for title in titles], LABEL_TOKENS)
        found = Similarities.of(titles, vectors, self._index)
        is_empty = np.array([not title.parts for title in titles])
        found.vectors[is_empty] = found.meaning[is_empty] = 0
        return found

    def find(self, queries: Sequence[Query], occupation_ranker: Ranker | None) -> Findings:
        titles, texts = [query.title for query in queries], [query.text for query in queries]
        found, stems = self.similarities(titles), stem_counts(texts)
        features = self._groups.on_titles(found) | self._groups.on_topics(found) | self._groups.on_heads(found)
        for name, family in self._families.items():  # A clerk stays a clerk, whatever the field of work.
            features[f"role_{name}"] = features["role_share"] @ family
        is_telling = _is_telling(titles, features)
        features |= self._on_texts(texts, stems, is_telling) | self._priors | _context(queries, features)
        occupations = None
        if self._occupations and occupation_ranker:
            candidates = self.occupation_candidates(found)
            # The words' weights remember the training ads, so the groups' ranker would learn to trust them too far.
            unlearnt = occupation_ranker.of_all(candidates.without_words(), len(self.uris)) * is_telling[:, None]
            described = share_of_best(self._occupations.vocabulary(stems))
            features["occupation"] = self.by_group.sum(unlearnt.T).T
            features["occupation_best"] = np.sqrt(self.by_group.max(unlearnt))
            features["description"] = self.by_group.max(described)
            occupations = occupation_ranker.of_all(candidates, len(self.uris)) * is_telling[:, None]
            occupations = (occupations + 1e-4 * (1 + found.vectors @ self._occupations.centres.T)) * (1 + described)
        return Findings(self._shortlist(features, titles, np.arange(len(unit_groups()))), occupations, is_telling)

    def _on_texts(self, texts: Sequence[str], stems: Any, is_telling: np.ndarray) -> Features:
        """A text is embedded only if its title tells nothing: that is slow, and else adds little."""
        rows = [row for row, text in enumerate(texts) if text and not is_telling[row]]
        meaning = np.zeros((len(texts), len(unit_groups())), dtype=np.float32)
        vectors = self._encoder([texts[row] for row in rows], TEXT_TOKENS)
        meaning[rows] = self._index.project(vectors) @ self._groups.centres.T
        words = self._groups.vocabulary(stems)
        return self._groups.mentions([masculine(text, self.language) for text in texts]) | {
            "text_words": words,
            "text_share": share_of_best(words),
            "text_share_alone": share_of_best(words) * ~is_telling[:, None],
            "text_meaning": meaning,
            "text_meaning_share": share_of_best(meaning) ** 2,
        }

    def occupation_candidates(self, found: Similarities) -> Candidates:
        """The likeliest of `uris`."""
        assert self._occupations
        preferred = found.spelling[:, self._preferred]
        features = self._occupations.on_titles(found) | self._occupations.on_heads(found)
        del features["equal"]
        features |= {
            "any_equal": features["spelling"] > SAME_SPELLING,
            "preferred": preferred,
            "preferred_equal": preferred > SAME_SPELLING,
            "preferred_contained": found.contained[:, self._preferred],
            "preferred_meaning": found.meaning[:, self._preferred],
            # Of `cook` and `fish cook`, the occupation with the shorter name is the more general.
            "brevity": 3 - np.log([len(self._index.labels[row].text) for row in self._preferred]),
            "labels": np.log(self._occupations.classes.sizes) - 2,
        }
        everyday = self._groups.on_everyday_titles(found)
        features |= {name: values[:, self.by_group.of_label] for name, values in everyday.items()}
        return self._shortlist(features, found.titles, self._uri_keys)

    def _shortlist(self, features: Features, titles: Sequence[Title], keys: np.ndarray) -> Candidates:
        scores = sum(weight * features[name] for name, weight in SHORTLISTED_BY.items() if name in features)
        assert isinstance(scores, np.ndarray)
        size = min(SHORTLIST, scores.shape[1])
        columns = np.sort(np.argpartition(-scores, size - 1, axis=1)[:, :size], axis=1)
        rows = np.arange(len(columns))[:, None]
        chosen = [np.broadcast_to(values, scores.shape)[rows, columns] for values in features.values()]
        words = np.array([_word_hashes(title, self.language) for title in titles])
        return Candidates(tuple(features), columns, np.stack(chosen, axis=-1).astype(np.float32), words, keys[columns])


def _is_telling(titles: Sequence[Title], features: Features) -> np.ndarray:
    """A title tells something if it is near a known one, or holds a known title or topic among other words."""
    is_familiar = (features["spelling"] + features["meaning"]).max(axis=1) / 2 >= LEAST_FAMILIARITY
    has_label = (features["head_contained"] + features["topic"]).any(axis=1)
    return np.asarray((is_familiar | has_label) & np.array([not title.is_vague for title in titles]))


def _context(queries: Sequence[Query], groups: Features) -> Features:
    """What holds for the whole ad. It lets the network trust a feature more for one kind of title than for another."""
    flags = {
        "has_head": [bool(query.title.head.noun) for query in queries],
        "is_trainee": [query.title.is_trainee for query in queries],
        "is_vague": [query.title.is_vague for query in queries],
        "has_text": [bool(query.text) for query in queries],
    }
    context = {name: np.array(values)[:, None] for name, values in flags.items()}
    for name in ("spelling", "noun_share", "role_share", "head_contained"):
        context[f"best_{name}"] = groups[name].max(axis=1, keepdims=True)
    return context


def _word_hashes(title: Title, language: str) -> list[int]:
    """The title's stems, its role, and the whole title. `*` stands in every title, and so gives each class a prior."""
    stems = [word[:STEM_LETTERS] for word in words_of(title.text) if word not in words_for(language).links]
    terms = ["*", f"role {title.head.role}", f"title {title.text}", *dict.fromkeys(stems)][:WORDS_OF_A_TITLE]
    return [zlib.crc32(term.encode(errors="replace")) + 1 for term in terms] + [0] * (WORDS_OF_A_TITLE - len(terms))
