"""Fit a pretrained vocabulary to a corpus.

T5 has no piece for `<` or `ë`, spells Dutch in pieces of two letters, and spends nearly half its weights on words
that no benefit line holds. So characters are added, frequent words may be, and unused pieces may go.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import torch
from tokenizers import Tokenizer

from joblingua.writer.training.model.settings import VocabularySettings
from joblingua.writer.training.model.storage import TextModel

SPACE = "▁"
LATIN = "".join(character for character in map(chr, range(0x21, 0x180)) if character.isprintable()) + "€’–"
SENTINEL = re.compile(r"▁?<extra_id_\d+>")
DIGITS = re.compile("[0-9]{1,2}")
WORD = re.compile(r"▁?(?:\{|</?)?[^\W\d▁]{3,}[>}]?")


def fit_vocabulary(
    model: TextModel, texts: Sequence[str], names: Sequence[str], alphabet: str, settings: VocabularySettings
) -> TextModel:
    """Change the model's pieces and their weights, so that it spells `texts`, any Latin letter and `alphabet`.

    `names` are values that the model must copy. Their words never become pieces, so that a name from training is
    copied piece by piece, as a new one has to be.
    """
    tokenizer = model.tokenizer
    layout = json.loads(tokenizer.to_str())
    old: list[tuple[str, float]] = layout["model"]["vocab"]
    config = model.network.config
    special = max(config.pad_token_id, config.eos_token_id, layout["model"]["unk_id"]) + 1
    characters = set(_marked(tokenizer, LATIN + alphabet + "".join(sorted(set("".join(texts))))))
    used = {index for ids in model.encode(texts) for index in ids}

    def stays(index: int, piece: str) -> bool:
        # A lightly tuned mT5 falls back on its pretraining's sentinels, unless they are gone.
        if SENTINEL.fullmatch(piece):
            return False
        if not settings.cut or index < special:
            return True
        # T5 splits ` 4500` and `€4500` differently, so a number could not be copied from a prompt piece by piece.
        if any(map(str.isdigit, piece)):
            return bool(DIGITS.fullmatch(piece))
        return index in used or piece.lstrip(SPACE) in characters

    kept = [index for index, (piece, _) in enumerate(old) if stays(index, piece)]
    words = _frequent_words(tokenizer, texts, names, settings.new_word_count)
    new = sorted((characters | words) - {old[index][0] for index in kept})
    sources = [_spelling(tokenizer, piece) for piece in new]

    # A piece is chosen if it scores above the sum of its parts, and scores are log-probabilities, far below -1.
    scores = [max(old[index][1] for index in source) - 1 for source in sources]
    layout["model"]["vocab"] = [*(old[index] for index in kept), *zip(new, scores, strict=True)]
    layout["added_tokens"] = []
    layout["post_processor"] = layout["padding"] = layout["truncation"] = None
    _select_weights(model.network, kept, sources)
    return replace(model, tokenizer=Tokenizer.from_str(json.dumps(layout)))


def _marked(tokenizer: Tokenizer, text: str) -> str:
    """The text as the tokenizer sees it, with a mark before each word."""
    normal = tokenizer.normalizer.normalize_str(text) if tokenizer.normalizer else text
    return "".join(SPACE + word for word in normal.split())


def _frequent_words(tokenizer: Tokenizer, texts: Iterable[str], names: Iterable[str], least: int | None) -> set[str]:
    if least is None:
        return set()
    counts = Counter(word for text in texts for word in WORD.findall(_marked(tokenizer, text)))
    in_names = {word.lstrip(SPACE) for name in names for word in WORD.findall(name) if not word.islower()}
    return {word for word, count in counts.items() if count >= least and word.lstrip(SPACE) not in in_names}


def _spelling(tokenizer: Tokenizer, piece: str) -> list[int]:
    """The old pieces that come closest to a new one: `ë` starts out as `e`."""
    bare = "".join(
        character for character in unicodedata.normalize("NFD", piece) if not unicodedata.combining(character)
    )
    return [token.id for token in tokenizer.model.tokenize(bare or piece)]


@torch.no_grad()
def _select_weights(network: torch.nn.Module, kept: list[int], sources: list[list[int]]) -> None:
    def select(weight: torch.Tensor) -> torch.nn.Parameter:  # (old pieces, width) -> (new pieces, width)
        # The noise tells apart new pieces of the same source.
        noise = 0.3 * weight[kept].std(dim=0)
        added = [weight[source].mean(dim=0) + noise * torch.randn_like(noise) for source in sources]
        return torch.nn.Parameter(torch.vstack([weight[kept], *added]))

    embedding, output = network.get_input_embeddings(), network.get_output_embeddings()
    tied = output.weight is embedding.weight
    embedding.weight = select(embedding.weight)
    output.weight = embedding.weight if tied else select(output.weight)
    embedding.num_embeddings = output.out_features = network.config.vocab_size = len(kept) + len(sources)
    network.set_input_embeddings(embedding)
