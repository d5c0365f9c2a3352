"""Pairs to training examples."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from joblingua.errors import InputError
from joblingua.text.masking import placeholder
from joblingua.translator.corpora.pairs import Example, Pair
from joblingua.translator.engines.sockeye.subwords import PLACEHOLDERS

PLACEHOLDER_SHARE = 0.2
MOST_PLACEHOLDERS = 3
VALIDATION_EXAMPLES = 600

_WHOLE_WORD = re.compile(r"(?<![<\w])\w{2,}")


def require_generic(training: Iterable[Pair], dev: Iterable[Pair], languages: Iterable[str]) -> None:
    """Refuse a corpus that no base model can be trained on."""
    trained = {pair.language for pair in training}
    if missing := [language for language in languages if language not in trained]:
        raise InputError(
            f"generic has no usable training pair of de and {missing[0]}. "
            f"Add that column, or take {missing[0]} out of translator.languages."
        )
    if not any(True for _ in dev):
        raise InputError("generic is too small to hold rows back for validation. Give some rows the split dev.")


def into_german(pair: Pair) -> Example:
    return Example(pair.foreign, pair.german, "de", pair.language)


def from_german(pair: Pair) -> Example:
    return Example(pair.german, pair.foreign, pair.language, "de")


def training_examples(pairs: Iterable[Pair], from_german_share: float, rng: Random) -> Iterator[Example]:
    """Each pair into German, and a share of them out of German as well."""
    for pair in pairs:
        shown = with_placeholders(pair, rng) if rng.random() < PLACEHOLDER_SHARE else pair
        yield into_german(shown)
        if rng.random() < from_german_share:
            yield from_german(shown)


def validation_examples(pairs: list[Pair], most: int = VALIDATION_EXAMPLES) -> list[Example]:
    """The same evenly spread examples into German on every run, so that perplexities compare."""
    count = min(most, len(pairs))
    return [into_german(pairs[index * len(pairs) // count]) for index in range(count)]


def with_placeholders(pair: Pair, rng: Random) -> Pair:
    """Hide names and numbers that stand once on each side.

    Parallel text has too few contact details to teach a model that a placeholder is copied to its place.
    """
    german, foreign = (Counter(_WHOLE_WORD.findall(text)) for text in (pair.german, pair.foreign))
    shared = [word for word, count in german.items() if count == foreign[word] == 1 and not word.islower()]
    free = [token for token in map(placeholder, range(1, PLACEHOLDERS + 1)) if token not in pair.german]
    count = min(len(shared), len(free), MOST_PLACEHOLDERS)
    # Most segments need only the first numbers, but every number has to be learnt.
    tokens = rng.sample(free, count) if rng.random() < 0.5 else free[:count]
    hidden = dict(zip(rng.sample(shared, count), tokens, strict=True))

    def hide(text: str) -> str:
        return _WHOLE_WORD.sub(lambda word: hidden.get(word[0], word[0]), text)

    return pair._replace(german=hide(pair.german), foreign=hide(pair.foreign))
