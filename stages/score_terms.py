"""Term accuracy under each way of enforcing the glossary: -> metrics/translator/terms.json."""

from pathlib import Path

from joblingua.files.atomic import write_json
from joblingua.pipeline.ingested import read_ingested
from joblingua.pipeline.params import param, scaled
from joblingua.pipeline.stage import is_skipped, last_made, run_stage, skip
from joblingua.translator.corpora.ads import read_ads
from joblingua.translator.evaluation.terminology import ad_translators, term_accuracy
from joblingua.translator.glossary import Glossary

CLEAN_ADS = Path("data/clean/ads")
BASE = Path("models/translator/base")
ADAPTED = Path("models/translator/adapted")
READAPTED = Path("models/translator/readapted")
EXPORT = Path("models/translator/export")
GLOSSARY = Path("data/ingested/glossary")
RAW_TERMS = Path("data/ingested/terms")
TERM_SCORES = Path("metrics/translator/terms.json")


def main() -> None:
    if is_skipped(EXPORT):
        return skip("there is no translator", TERM_SCORES)
    terms = read_ingested(RAW_TERMS) if param("translator.terms_in_glossary", bool) else []
    translators = ad_translators(EXPORT, last_made(BASE, ADAPTED, READAPTED), Glossary(read_ingested(GLOSSARY) + terms))
    write_json(TERM_SCORES, term_accuracy(read_ads(CLEAN_ADS), translators, scaled("translator.term_segments", int)))


if __name__ == "__main__":
    run_stage(main)
