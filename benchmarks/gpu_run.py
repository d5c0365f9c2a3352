"""Train, score and record the translator's variants, from the archive that `gpu_pack.py` made.

When the minutes are over, it stops with the exit status 3. The same command goes on from the last checkpoint.
"""

import argparse
import hashlib
import os
import runpy
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

UNFINISHED = 3
SECONDS_TO_STOP = 15

SYNTHESIS = ("export_teacher", "improve_teacher", "back_translate", "forward_translate", "filter_synthetic", "readapt")
SCORING = ("export", "translate_ads", "score_translator")
MIXED: dict[str, object] = {"translator.adaptation": "mixed", "translator.synthetic": "none"}
VARIANTS: dict[str, tuple[dict[str, object], tuple[str, ...]]] = {
    "base": (MIXED | {"translator.adaptation": "none"}, ("train_base", "adapt", *SYNTHESIS, *SCORING)),
    "finetune": (MIXED | {"translator.adaptation": "finetune"}, ("adapt", *SCORING)),
    "mixed": (MIXED, ("adapt", *SCORING)),
    "back": (MIXED | {"translator.synthetic": "back"}, (*SYNTHESIS, *SCORING)),
    # As the teacher, `mixed` spends half of its updates out of German, and `back` none. This one is its fair rival.
    "one-way": (MIXED | {"scales.gpu.translator.adapt.from_german_share": 0}, ("adapt", *SYNTHESIS, *SCORING)),
}
"""Each one's params, and the stages that these change after the variant before."""


def unpack(archive: Path, work: Path) -> Path:
    """Each archive has a folder of its own, so that no run goes on from another's."""
    folder = work / f"joblingua-{hashlib.sha256(archive.read_bytes()).hexdigest()[:16]}"
    if not folder.exists():
        shutil.unpack_archive(archive, folder.with_suffix(".part"), "zip")
        folder.with_suffix(".part").rename(folder)
    return folder


def run_stage(variant: str, stage: str) -> None:
    """In this process, which spares each stage its imports."""
    shutil.copyfile(f"variants/{variant}.yaml", "params.yaml")
    runpy.run_path(f"stages/{stage}.py")["main"]()


def record(variant: str) -> None:
    import torch

    from joblingua.report.record import write_record

    write_record("translator", f"gpu-{variant}", torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU")
    print(Path("metrics/translator.json").read_text(encoding="utf-8"))


def find_faults() -> None:
    import pytest

    status = pytest.main(["-q", "-m", "gpu", "--junit-xml", "results/gpu-tests.xml"])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if status:
        sys.exit("error: the records are whole, but a test on random weights failed. Its output is above.")


def steps() -> Iterator[tuple[str, Callable[[], None]]]:
    for variant, (_, stages) in VARIANTS.items():
        for stage in stages:
            yield f"{variant}-{stage}", partial(run_stage, variant, stage)
        yield f"{variant}-record", partial(record, variant)
    yield "faults", find_faults


def run_open_steps(output: Path) -> None:
    try:
        for name, step in steps():
            if not (mark := Path("done", name)).exists():
                print(f"Running {name}.", flush=True)
                step()
                mark.touch()
    # A library that is being imported may turn the interrupt into another error.
    except (KeyboardInterrupt, Exception):
        if signal.alarm(0):  # Seconds were left.
            raise
        print("The run is not done. Give the same command again to go on.", file=sys.stderr)
        sys.exit(UNFINISHED)
    finally:
        signal.alarm(0)
        print(f"The records so far are in {shutil.make_archive(str(output / 'records'), 'zip', 'results')}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=9.5, help="of this call (default: %(default)s)")
    parser.add_argument("--output", type=Path, default=Path(), help="the folder for records.zip (default: this one)")
    parser.add_argument("--work", type=Path, default=Path.home(), help="where to unpack and train (default: home)")
    parser.add_argument("--cpu", action="store_true", help="run without a GPU, to rehearse")
    args = parser.parse_args()
    if not (archive := Path(sys.argv[0]).resolve()).is_file() or archive.suffix == ".py":
        parser.error("run the archive that gpu_pack.py makes: python pack.zip")
    output, project = args.output.resolve(), unpack(archive, args.work.resolve())
    os.chdir(project)
    for folder in ("done", "results"):
        Path(folder).mkdir(exist_ok=True)
    sys.path[0] = str(project / "packages")
    os.environ |= {"PYTHONPATH": sys.path[0], "HF_HUB_OFFLINE": "1", "JOBLINGUA_CACHE": str(project / "cache")}

    from joblingua.ml.devices import best_device
    from joblingua.pipeline import stage

    def run() -> None:
        if best_device().type != "cuda" and not args.cpu:
            sys.exit("error: torch finds no GPU. To rehearse without one, add --cpu.")
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.alarm(max(1, round(60 * args.minutes) - SECONDS_TO_STOP))
        run_open_steps(output)

    stage.run_stage(run)


if __name__ == "__main__":
    main()
