"""Fit the weights that ship: run the reader's track on the public data, and record it in `results/`.

    python benchmarks/built_in_reader.py DATA PROJECT --taxonomy DIR

PROJECT is made with the data sets `public` and `public-esco`, and serves for experiments afterwards. DIR holds ESCO's
occupations and skills. The weights replace those of this checkout.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import coder_data
import skill_data
import zone_data
from gpu_pack import write_params

import joblingua
from joblingua.ads.zones import model as zones
from joblingua.files.atomic import write_json
from joblingua.ml.cache import CHECKSUMS, checksums
from joblingua.occupations import model as coder
from joblingua.pipeline.programs import follow_dvc
from joblingua.pipeline.stage import COUNTS, run_stage
from joblingua.skills import model as skills

CHECKOUT = Path(__file__).resolve().parents[1]
TAXONOMY = "esco-csv"
NO_WEIGHTS = shutil.ignore_patterns(COUNTS, coder.TAXONOMY)
VARIANTS: dict[str, dict[str, object]] = {
    "plain": {"dataset": "public", "reader.taxonomy": None, "reader.skill_taxonomy": None},
    "esco": {"dataset": "public-esco", "reader.taxonomy": TAXONOMY, "reader.skill_taxonomy": TAXONOMY},
}
"""In this order, since the second adds ESCO's weights to the skill model of the first."""


def make_project(data: Path, taxonomy: Path, project: Path) -> None:
    subprocess.run([sys.executable, "-m", "joblingua", "init", project, "--tracks", "reader"], check=True)
    shutil.copytree(taxonomy, project / TAXONOMY, copy_function=shutil.copyfile)
    zoned = zone_data.zones_table(data)
    for dataset, with_esco in (("public", False), ("public-esco", True)):
        (folder := project / "data/raw" / dataset).mkdir()
        coder_data.training_table(data, with_esco).to_parquet(folder / "occupations.parquet", index=False)
        zoned.to_parquet(folder / "zones.parquet", index=False)
        (skill_data.esco_table if with_esco else skill_data.list_table)(data).to_parquet(folder / "skills.parquet")


def repro(project: Path, *arguments: str) -> None:
    if not follow_dvc("--cd", str(project), "repro", *arguments):
        sys.exit(2)


def ship(project: Path, variant: str) -> dict[str, dict[str, str]]:
    """Copy the fitted models into the package. Returns the checksums of each folder there."""
    shipped = {}
    for name, folder in (("coder", coder.BUILT_IN / variant), ("zones", zones.BUILT_IN), ("skills", skills.BUILT_IN)):
        shutil.copytree(project / "models/reader" / name, folder, ignore=NO_WEIGHTS, dirs_exist_ok=True)
        shipped[folder.relative_to(Path(joblingua.__file__).parent).as_posix()] = checksums(folder)
    return shipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("--taxonomy", type=Path, required=True)
    parser.add_argument("--hardware", default="", help="what the models are trained on")
    args = parser.parse_args()
    project, params = args.project, args.project / "params.yaml"
    make_project(args.data, args.taxonomy, project)
    for variant, changes in VARIANTS.items():
        write_params(params, changes | {"reader.start": "zero"}, params)
        repro(project, "fit_coder", "fit_skills")
        shipped = ship(project, variant)
        # Alone, or the new built-in weights would have the models fitted again.
        repro(project, "--single-item", "score_reader")
        name = f"reader-{variant}"
        record = [sys.executable, "-m", "joblingua.report.record", "reader", name, "--hardware", args.hardware]
        subprocess.run(record, cwd=project, check=True)
        shutil.copytree(project / "results" / name, CHECKOUT / "results" / name, dirs_exist_ok=True)
        write_json(CHECKOUT / "results" / name / CHECKSUMS, shipped)


if __name__ == "__main__":
    run_stage(main)
