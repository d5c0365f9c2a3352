"""Store the variant that a project last ran under results/NAME, without any text.

A record holds the params, the scores, each step's counts, and for each item its id, prediction and n-gram counts, so
that tables and paired tests can be rebuilt without the data or the model.
"""

import argparse
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblingua.errors import InputError
from joblingua.files.atomic import new_folder
from joblingua.files.manifest import write_manifest
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import COUNTS, is_skipped, run_stage
from joblingua.scoring.items import ITEMS

KIND, FORMAT = "record", 1
RESULTS = Path("results")


@dataclass(frozen=True)
class Track:
    params: tuple[str, ...]
    steps: tuple[str, ...]
    """Patterns for the folders of its cleaning steps."""
    rebuilt: tuple[str, ...] = ()
    """Metric files that the items give back."""


TRACKS = {
    "writer": Track(("writer",), ("data/mined", "data/*/benefits*", "models/writer/*")),
    "translator": Track(
        ("translator", "classifier", "baselines"),
        (
            *(f"data/clean/{name}" for name in ("ads", "generic", "domain", "terms")),
            *("data/synthetic/back*", "data/synthetic/forward*", "data/translated/ads", "models/translator/*"),
        ),
        rebuilt=("details",),
    ),
}


def write_record(track: str, name: str, hardware: str) -> Path:
    scored, metrics = Path("data/scored") / track, Path("metrics")
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise InputError(f"{name!r} cannot name a record. Use letters, digits, '.', '-' and '_'.")
    if not (scored / ITEMS).is_file() or is_skipped(scored):
        raise InputError(f"The {track} has no scores in {scored}. Run `dvc repro` first.")
    scale = param("scale", str)
    params = {key: param(key, Any) for key in ("dataset", "scale", "seed", *TRACKS[track].params)}
    files = [file for file in sorted((metrics / track).glob("*.json")) if file.stem not in TRACKS[track].rebuilt]
    counts = sorted(file for step in TRACKS[track].steps for file in Path().glob(f"{step}/{COUNTS}"))
    with new_folder(RESULTS / name) as draft:
        shutil.copyfile(scored / ITEMS, draft / ITEMS)
        write_manifest(
            draft,
            KIND,
            FORMAT,
            track=track,
            hardware=hardware,
            params=params | {"scales": {scale: {track: param(f"scales.{scale}.{track}", Any)}}},
            metrics=_read(metrics / f"{track}.json"),
            **{file.stem: _read(file) for file in files},
            counts={file.parent.as_posix(): _read(file) for file in counts},
        )
    return RESULTS / name


def _read(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m joblingua.report.record", description=__doc__)
    parser.add_argument("track", choices=TRACKS)
    parser.add_argument("name")
    parser.add_argument("--hardware", default="", help="what the models were trained on")
    args = parser.parse_args()
    print(write_record(args.track, args.name, args.hardware))


if __name__ == "__main__":
    run_stage(main)
