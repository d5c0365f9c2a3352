"""All that the coder knows of one language, and the evidence that it draws from that for each unit group."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from joblingua.ml.encoder import Encoder
from joblingua.occupations.cleaning import Title, masculine
from joblingua.occupations.evidence import Evidence, Likeness, Witness
from joblingua.occupations.index import Classes, Index
from joblingua.occupations.isco import unit_groups
from joblingua.occupations.labels import Label, built_in_labels
from joblingua.occupations.ngrams import Cosines, stem_counts
from joblingua.occupations.shelves import TITLE_TOKENS, open_shelf
from joblingua.occupations.voting import chances, stored_weights
from joblingua.occupations.words import ENGLISH, everyday_titles, lowered

TEXT_TOKENS = 96
CHARACTERS_FOR_WORDS = 2500
CHARACTERS_FOR_MENTIONS = 1500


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
        self.language, self._encoder, self._descriptions = language, encoder, descriptions
        self.has_esco = bool(taxonomy)
        languages = dict.fromkeys([language, ENGLISH])  # English titles stand in the ads of every language.
        sources = [("built-in", built_in_labels(code), code) for code in languages]
        sources += [("ESCO", list(taxonomy), language), ("own", list(own), language)]
        self.index = Index([open_shelf(*source, encoder) for source in sources if source[1]], language)
        self._groups = Witness(self.index, Classes(self.index.labels, lambda label: label.isco, unit_groups()))
        # The built-in lists are longer for the groups that are often advertised.
        titles = [sum(len(everyday_titles(code)[group]) for code in (language, ENGLISH)) for group in unit_groups()]
        self._priors = {"common": np.log(titles), "labels": np.log(self._groups.classes.sizes)}

    def likeness(self, titles: Sequence[Title]) -> Likeness:
        return Likeness.of(titles, self._encoder([title.text for title in titles], TITLE_TOKENS), self.index)

    def on_titles(self, likeness: Likeness, texts: Sequence[str] = ()) -> Evidence:
        """The text is read for its words alone: its vector would take ten times as long, and adds next to nothing."""
        evidence = self._groups.on_titles(likeness) | self._prior(len(likeness.titles))
        evidence["title_words"] = self._vocabulary(stem_counts([title.text for title in likeness.titles]))
        return evidence | self._on_words(texts) if texts else evidence

    def on_texts(self, texts: Sequence[str]) -> Evidence:
        vectors = self.index.project(
            self._encoder([lowered(text[:CHARACTERS_FOR_WORDS]) for text in texts], TEXT_TOKENS)
        )
        return self._on_words(texts) | self._prior(len(texts)) | {"text_meaning": vectors @ self._groups.centres.T}

    def occupations_by_title(self, likeness: Likeness) -> np.ndarray:
        """A score for each of ESCO's occupations, which ranks those of one unit group."""
        return chances(self.occupations.on_titles(likeness), stored_weights()["esco"]["occupation"])

    def occupations_by_text(self, texts: Sequence[str]) -> np.ndarray:
        return self._occupation_vocabulary(stem_counts([lowered(text[:CHARACTERS_FOR_WORDS]) for text in texts]))

    @cached_property
    def occupations(self) -> Witness:
        """For choosing among ESCO's occupations."""
        uris = sorted({label.uri for label in self.index.labels if label.uri})
        return Witness(self.index, Classes(self.index.labels, lambda label: label.uri, uris))

    @cached_property
    def group_of_occupation(self) -> np.ndarray:
        """Each occupation's column in a vote."""
        groups = {label.uri: label.isco for label in self.index.labels}
        return np.searchsorted(unit_groups(), [groups[uri] for uri in self.occupations.classes.keys])

    @cached_property
    def _vocabulary(self) -> Cosines:
        return self._vocabulary_of(lambda label: label.isco, unit_groups())

    @cached_property
    def _occupation_vocabulary(self) -> Cosines:
        return self._vocabulary_of(lambda label: label.uri, self.occupations.classes.keys)

    def _vocabulary_of(self, key: Callable[[Label], str], keys: Sequence[str]) -> Cosines:
        texts = [*self.index.labels, *self._descriptions]
        return Cosines(Classes(texts, key, keys).sum(stem_counts([lowered(label.text) for label in texts])))

    def _on_words(self, texts: Sequence[str]) -> Evidence:
        starts = [lowered(text[:CHARACTERS_FOR_WORDS]) for text in texts]
        mentions = [self._groups.mentions(masculine(text[:CHARACTERS_FOR_MENTIONS], self.language)) for text in starts]
        return {"text_words": self._vocabulary(stem_counts(starts)), "mentions": np.array(mentions)}

    def _prior(self, ads: int) -> Evidence:
        return {name: np.tile(values.astype(np.float32), (ads, 1)) for name, values in self._priors.items()}
