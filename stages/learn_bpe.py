"""Learn joint BPE from the training text: data/clean/<corpus> -> models/translator/bpe."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, run_stage, skip
from joblingua.translator.corpora.pairs import StoredPairs
from joblingua.translator.engines.sockeye.subwords import BpeSettings, learn_subwords
from joblingua.translator.training.examples import require_generic

GENERIC = Path("data/clean/generic")
DOMAIN = Path("data/clean/domain")
TERMS = Path("data/clean/terms")
BPE = Path("models/translator/bpe")


def main() -> None:
    if is_skipped(GENERIC) or param("translator.engine", str) != "sockeye":
        return skip("this variant trains no Sockeye model", BPE)
    languages = param("translator.languages", list[str])
    require_generic(StoredPairs(GENERIC), StoredPairs(GENERIC, "dev"), languages)
    pairs = (pair for corpus in (GENERIC, DOMAIN, TERMS) for pair in StoredPairs(corpus))
    with new_folder(BPE) as draft:
        learn_subwords(
            (text for pair in pairs for text in (pair.german, pair.foreign)),
            ["de", *languages],
            scaled("translator.bpe", BpeSettings),
            draft,
        )


if __name__ == "__main__":
    run_stage(main)
