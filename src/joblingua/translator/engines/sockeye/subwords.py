"""Text to the model's tokens and back: a reversible word splitter, and joint BPE by subword-nmt."""

import contextlib
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import PositiveInt

from joblingua.ml.signs import Signs
from joblingua.settings import Settings
from joblingua.text.masking import CONTROL_TOKEN, placeholder
from joblingua.translator.engines.interface import SEPARATOR

CODES = "bpe.codes"
VOCABULARY = "vocabulary.json"
PLACEHOLDERS = 10
GLUE = "￭"
"""On a sign or digit: no space stands on this side."""
CONTINUED = "@@"
SOCKEYE_TOKENS = ("<pad>", "<unk>", "<s>", "</s>")
RAREST_CHARACTER = 3
ALWAYS_KNOWN = "0123456789.,:;!?'\"()/%&+-€"

_TOKEN = re.compile(rf"( ?)(?:({CONTROL_TOKEN})|([^\W\d_]+)|(\S))")
_PLAIN_SIGNS = str.maketrans({"’": "'", "‘": "'", GLUE: " "})


class BpeSettings(Settings):
    merges: PositiveInt


def language_tag(language: str) -> str:
    return f"<2{language}>"


def split_words(text: str) -> list[str]:
    """Words, control tokens, and single signs and digits. The signs carry the spacing, so words have one form."""
    tokens: list[str] = []
    after_sign = False
    for space, control, word, sign in _TOKEN.findall(" " + text.translate(_PLAIN_SIGNS)):
        if space:
            tokens.append(control or word or sign)
        elif sign:
            tokens.append(GLUE + sign)
        elif after_sign:
            tokens[-1] += GLUE
            tokens.append(control or word)
        else:
            tokens += [GLUE, control or word]
        after_sign = bool(sign)
    return tokens


def join_tokens(tokens: Iterable[str]) -> str:
    text = " ".join(token.removesuffix(CONTINUED) + GLUE if token.endswith(CONTINUED) else token for token in tokens)
    return re.sub(f" ?{GLUE}[ {GLUE}]*", "", text)


def _is_word(token: str) -> bool:
    return token[0].isalnum() and not token[0].isdecimal() and not token.endswith(GLUE)


def learn_subwords(texts: Iterable[str], languages: Sequence[str], settings: BpeSettings, folder: Path) -> None:
    """Write the BPE codes and the one vocabulary that the base model and all its adaptations share."""
    from subword_nmt.apply_bpe import BPE
    from subword_nmt.learn_bpe import learn_bpe

    tokens = Counter(token for text in texts for token in split_words(text))
    words = {token: count for token, count in sorted(tokens.items()) if _is_word(token)}
    with (folder / CODES).open("w", encoding="utf-8") as codes, contextlib.redirect_stderr(io.StringIO()):
        learn_bpe(io.StringIO("".join(f"{w} {n}\n" for w, n in words.items())), codes, settings.merges, is_dict=True)
    with (folder / CODES).open(encoding="utf-8") as codes:
        bpe = BPE(codes)
    characters: Counter[str] = Counter(dict.fromkeys(ALWAYS_KNOWN, RAREST_CHARACTER))
    for token, count in tokens.items():
        if not re.fullmatch(CONTROL_TOKEN, token):
            characters.update(dict.fromkeys(token.strip(GLUE), count))
    known = {character for character, count in characters.items() if count >= RAREST_CHARACTER}
    pieces = {piece for piece in bpe.segment_tokens(words) if known.issuperset(piece.removesuffix(CONTINUED))}
    for c in known:
        pieces.update((c, c + CONTINUED) if _is_word(c) else (c, GLUE + c, c + GLUE, GLUE + c + GLUE))
    reserved = [*SOCKEYE_TOKENS, SEPARATOR, GLUE, *map(language_tag, languages)]
    reserved += [placeholder(number) for number in range(1, PLACEHOLDERS + 1)]
    vocabulary = {token: index for index, token in enumerate([*reserved, *sorted(pieces)])}
    (folder / VOCABULARY).write_text(json.dumps(vocabulary, ensure_ascii=False, indent=0), encoding="utf-8")


class Subwords:
    """The BPE model in a folder."""

    def __init__(self, folder: Path) -> None:
        from subword_nmt.apply_bpe import BPE

        self.vocabulary: dict[str, int] = json.loads((folder / VOCABULARY).read_text(encoding="utf-8"))
        with (folder / CODES).open(encoding="utf-8") as codes:
            self._bpe = BPE(codes, vocab=set(self.vocabulary))
        self.signs = Signs(lambda character: character != GLUE and character in self.vocabulary)

    def encode(self, text: str) -> list[str]:
        tokens: list[str] = []
        for token in split_words(self.signs.plain(text)):
            tokens += self._bpe.segment_tokens([token]) if _is_word(token) else [token]
        return tokens
