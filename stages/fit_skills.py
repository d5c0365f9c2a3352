"""Fit the skill ranker: data/ingested/skills -> models/reader/skills."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.ingested import ingested_rows
from joblingua.pipeline.params import param
from joblingua.pipeline.reader.models import finder_from_params
from joblingua.pipeline.reader.tables import skill_examples, training
from joblingua.pipeline.stage import run_stage, skip, write_counts
from joblingua.skills.training import fit
from joblingua.tally import Tally

TABLE = Path("data/ingested/skills")
SKILLS = Path("models/reader/skills")


def main() -> None:
    tally = Tally()
    examples = training(skill_examples(ingested_rows(TABLE), tally))
    if not examples:
        return skip("there are no training texts with skills", SKILLS)
    adapt = param("reader.start", str) == "built_in"
    with new_folder(SKILLS) as draft:
        write_counts(draft, skill_examples=tally)
        fit(finder_from_params(), examples, adapt=adapt).save(draft)


if __name__ == "__main__":
    run_stage(main)
