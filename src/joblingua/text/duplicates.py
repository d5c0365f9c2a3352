"""Find texts that nearly repeat one another."""

from collections.abc import Sequence

from joblingua.text.words import comparison_key

SIMILARITY = 0.7
BLOCK_ROWS = 1000


def near_duplicate_groups(texts: Sequence[str], owners: Sequence[int]) -> list[int]:
    """A group number for each owner, counted from 0. `owners[i]` owns `texts[i]`, and may own several.

    Two owners share a group when a chain of texts with a word-trigram cosine above `SIMILARITY` joins them.
    """
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from sklearn.feature_extraction.text import HashingVectorizer

    vectors = HashingVectorizer(analyzer=_trigrams, n_features=2**24, alternate_sign=False, binary=True).transform(
        texts
    )
    transposed = vectors.T.tocsr()
    owner = np.array(owners)
    left, right = [], []
    for start in range(0, len(texts), BLOCK_ROWS):
        rows, columns = (vectors[start : start + BLOCK_ROWS] @ transposed > SIMILARITY).nonzero()
        left.append(owner[rows + start])
        right.append(owner[columns])
    edges = (np.concatenate(left), np.concatenate(right))
    graph = coo_array((np.ones(len(edges[0])), edges), shape=(owner.max() + 1,) * 2)
    return [int(group) for group in connected_components(graph, directed=False)[1]]


def _trigrams(text: str) -> list[str]:
    words = comparison_key(text).split()
    return [" ".join(words[start : start + 3]) for start in range(max(1, len(words) - 2))]
