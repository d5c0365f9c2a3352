"""Clean and truecase parallel text: data/ingested/<corpus> -> data/clean/<corpus>, models/translator/truecasers."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.ingested import read_ingested
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.translator.ads import held_out_keys, read_ads
from joblingua.translator.corpus_cleaning import clean_corpora
from joblingua.translator.pairs import write_pairs
from joblingua.translator.truecasers import write_truecasers

CLEAN_ADS = Path("data/clean/ads")
CORPORA = {
    "generic": (Path("data/ingested/generic"), Path("data/clean/generic")),
    "domain": (Path("data/ingested/domain"), Path("data/clean/domain")),
    "terms": (Path("data/ingested/terms"), Path("data/clean/terms")),
}
TRUECASERS = Path("models/translator/truecasers")


def main() -> None:
    tables = {name: read_ingested(raw) for name, (raw, _) in CORPORA.items() if not is_skipped(raw)}
    for name in CORPORA.keys() - tables.keys():
        skip(f"the data set has no {name} table", CORPORA[name][1])
    if not tables:
        return skip("the data set has no parallel text", TRUECASERS)
    corpora, truecasers = clean_corpora(
        tables,
        param("translator.languages", list[str]),
        held_out_keys(read_ads(CLEAN_ADS)),
        param("translator.spacy_pipelines", dict[str, str]),
        param("seed", int),
    )
    for name, (pairs, tally) in corpora.items():
        with new_folder(CORPORA[name][1]) as draft:
            write_pairs(draft, pairs)
            write_counts(draft, **{name: tally})
    with new_folder(TRUECASERS) as draft:
        write_truecasers(draft, truecasers)


if __name__ == "__main__":
    run_stage(main)
