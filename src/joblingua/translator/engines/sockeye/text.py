"""Segments to a Sockeye model's input, and its output back to text: the same for the exported and the torch model."""

from collections.abc import Sequence
from pathlib import Path

from joblingua.text.truecasing import capitalise_start
from joblingua.translator.engines.interface import SEPARATOR
from joblingua.translator.engines.sockeye.subwords import CONTINUED, GLUE, Subwords, join_tokens, language_tag
from joblingua.translator.engines.sockeye.truecasers import read_truecasers

# German runs longer than its source, and the translation has to fit into the trained length too.
INPUT_SHARE = 0.8
CLAUSE_ENDS = {sign for mark in ",;:.)" for sign in (mark, GLUE + mark)}


class ModelText:
    """Reads the BPE model and the truecasers from the folder of an exported model."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self.subwords = Subwords(folder)
        self.max_tokens = max_tokens
        self._truecasers = read_truecasers(folder)
        self._limit = int((max_tokens - 1) * INPUT_SHARE)

    def inputs(self, segment: str, source: str, target: str) -> list[list[str]]:
        """The tagged tokens of a segment. One too long for the model comes in parts, and is never cut."""
        sentences = segment.split(f" {SEPARATOR} ")
        tokens = self.subwords.encode(f" {SEPARATOR} ".join(map(self._truecasers[source].normalise, sentences)))
        parts = []
        while len(tokens) > self._limit:
            end = _best_cut(tokens, self._limit)
            parts.append(tokens[:end])
            tokens = tokens[end:]
        return [[language_tag(target), *part] for part in [*parts, tokens]]

    def longest_output(self, input_tokens: int) -> int:
        return min(self.max_tokens, 2 * input_tokens + 10)

    @staticmethod
    def output(parts: Sequence[Sequence[str]], segment: str) -> str:
        """The text of a segment's translated parts. Each sentence starts with a capital unless its source does not."""
        sentences = [text.strip() for text in " ".join(map(join_tokens, parts)).split(SEPARATOR)]
        sources = segment.split(f" {SEPARATOR} ")
        if len(sources) == 1:
            sentences = [" ".join(filter(None, sentences))]
        for index, source in enumerate(sources[: len(sentences)]):
            if not source[:1].islower():
                sentences[index] = capitalise_start(sentences[index])
        return f" {SEPARATOR} ".join(sentences)


def _best_cut(tokens: Sequence[str], limit: int) -> int:
    ends = range(limit, limit // 2, -1)
    spaces = [end for end in ends if not (tokens[end - 1].endswith((CONTINUED, GLUE)) or tokens[end].startswith(GLUE))]
    return next((end for end in spaces if tokens[end - 1] in CLAUSE_ENDS), spaces[0] if spaces else limit)
