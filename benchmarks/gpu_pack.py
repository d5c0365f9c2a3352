"""Pack the translator's training into one archive, for a GPU machine that has no network and is lent for minutes.

The stages that a GPU does not speed up run here, in a project beside the archive. On that machine: python ARCHIVE
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from gpu_run import VARIANTS
from ruamel.yaml import YAML

import joblingua
from joblingua.errors import InputError
from joblingua.languages import LANGUAGES
from joblingua.pipeline.programs import follow_dvc
from joblingua.pipeline.stage import COUNTS, run_stage

CHECKOUT = Path(__file__).resolve().parents[1]
# What the stages need beside torch, transformers and the usual numeric packages.
CARRIED = """annotated-types babel cachetools inscriptis phonenumberslite platformdirs pydantic pydantic-core
ruamel.yaml sockeye subword-nmt text2num typing-extensions typing-inspection""".split()  # noqa: SIM905
PLATFORMS = ("manylinux2014_x86_64", "manylinux_2_28_x86_64")


def run_params(minutes: float) -> dict[str, object]:
    """The thesis's model, with the larger batches and the decaying rate that suit a short run.

    The base model trains for two fifths of the time. The adaptations get equal updates, so that they compare.
    """
    short = {"schedule": "linear-decay", "checkpoint_interval": 500}
    base = short | {"minutes": 0.4 * minutes, "batch_tokens": 16384, "learning_rate": 0.001, "warmup": 800}
    adapt = short | {"minutes": 0.06 * minutes, "updates": 800, "epochs": None, "batch_tokens": 8192, "warmup": 50}
    runs = {"base": base, "adapt": adapt, "readapt": adapt}
    scale = {f"{run}.{key}": value for run, params in runs.items() for key, value in params.items()}
    scale["synthetic_segments"] = 20_000
    return {"scale": "gpu"} | {f"scales.gpu.translator.{key}": value for key, value in scale.items()}


def write_params(source: Path, changes: Mapping[str, object], target: Path) -> None:
    params = YAML().load(source)
    for key, value in changes.items():
        *parents, name = key.split(".")
        block = params
        for parent in parents:
            block = block.get(parent, {})
        if name not in block:
            raise InputError(f"params.yaml has no {key}.")
        block[name] = value
    YAML().dump(params, target)


def inputs_of_the_run(project: Path) -> tuple[list[str], list[str]]:
    """What the GPU's stages read and do not make themselves, and the stages that make it."""
    stages = YAML(typ="safe").load(project / "dvc.yaml")["stages"]
    later = {name for _, names in VARIANTS.values() for name in names}
    outputs = {
        next(iter(output)) if isinstance(output, dict) else output: name
        for name, stage in stages.items()
        for output in stage["outs"]
    }
    read = {path for name in later for path in stages[name]["deps"] if outputs.get(path) not in later}
    makers = {name for output, name in outputs.items() for path in read if Path(path).is_relative_to(output)}
    return sorted(read), [name for name in stages if name in makers]


def add_packages(folder: Path, python: str) -> None:
    """This environment's versions, as built for that machine, less their tables of other languages and countries."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--only-binary=:all:"]
    machine = [f"--python-version={python}", *(f"--platform={platform}" for platform in PLATFORMS)]
    if subprocess.call([*pip, *machine, f"--target={folder}", *(f"{name}=={version(name)}" for name in CARRIED)]):
        raise InputError(f"pip could not fetch the packages for Python {python}. Its output is above.")
    for file in folder.glob("babel/locale-data/*.dat"):
        if file.stem.partition("_")[0] not in ("root", *LANGUAGES):
            file.unlink()


def write_pack(project: Path, archive: Path, python: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        pack = Path(temporary)

        def add(source: Path, name: str | Path) -> None:
            (pack / name).parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, pack / name, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
            else:
                shutil.copyfile(source, pack / name)

        add_packages(pack / "packages", python)
        add(Path(joblingua.__file__).parent, "packages/joblingua")
        add(Path(__file__).with_name("gpu_run.py"), "__main__.py")
        for file in (CHECKOUT / "pyproject.toml", CHECKOUT / "conftest.py", *CHECKOUT.glob("tests/**/*.py")):
            add(file, file.relative_to(CHECKOUT))
        inputs, _ = inputs_of_the_run(project)
        for path in (*(project / name for name in inputs), *project.glob(f"data/ingested/*/{COUNTS}")):
            add(path, path.relative_to(project))
        (pack / "variants").mkdir()
        for name, (changes, _) in VARIANTS.items():
            write_params(project / "params.yaml", changes, pack / f"variants/{name}.yaml")
        shutil.make_archive(str(archive.with_suffix("")), "zip", pack)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a data set folder with ads, generic and domain tables")
    parser.add_argument("archive", type=Path, help="the file to make, such as pack.zip")
    parser.add_argument("--minutes", type=float, default=28, help="that the machine is lent (default: %(default)s)")
    parser.add_argument("--python", default="3.12", help="that machine's version (default: %(default)s)")
    parser.add_argument("-S", "--set", action="append", default=[], metavar="KEY=VALUE", help="a param")
    args = parser.parse_args()
    if not args.data.is_dir() or args.archive.suffix != ".zip" or args.minutes <= 0:
        parser.error("give a data set folder, an archive whose name ends in .zip, and minutes above 0.")
    archive, dataset = args.archive.resolve(), args.data.resolve().name
    project = archive.with_name(f"{archive.stem}-project")
    mode = ["--update"] if project.exists() else ["--tracks", "translator"]
    if subprocess.call([sys.executable, "-m", "joblingua", "init", project, *mode]):
        sys.exit(2)
    shutil.copytree(args.data, project / "data/raw" / dataset, dirs_exist_ok=True, copy_function=shutil.copyfile)
    given = {key: YAML().load(value) for key, _, value in (setting.partition("=") for setting in args.set)}
    params = project / "params.yaml"
    write_params(params, {"dataset": dataset} | run_params(args.minutes) | given, params)
    if not follow_dvc("--cd", str(project), "repro", *inputs_of_the_run(project)[1]):
        sys.exit(2)
    write_pack(project, archive, args.python)
    print(f"Packed {archive.stat().st_size / 1e6:.1f} MB. On the GPU machine, run: python {archive.name}")


if __name__ == "__main__":
    run_stage(main)
