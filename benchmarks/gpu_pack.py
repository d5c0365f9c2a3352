"""Pack all that `gpu_step.py` needs into one folder, for a GPU machine that has no network and little time.

It makes a project on the data set, downloads the models, and runs the stages that a GPU does not speed up. If it is
stopped, run it again.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas
from gpu_step import DATASET, PROJECT, SETTINGS, bundle_environment, set_params
from ruamel.yaml import YAML

SCRIPTS = ("gpu_step", "translation_speed", "encoder_speed", "transformers_loop", "stopwatch", "processes")
CPU_STAGES = ("learn_bpe", "score_baselines", "writer_templates")
TRANSLATOR, WRITER = "scales.gpu.translator", "scales.gpu.writer"

# The thesis's model for a fiftieth of its updates, with a checkpoint about every minute.
PARAMS: dict[str, object] = {
    "dataset": DATASET,
    "scale": "gpu",
    f"{TRANSLATOR}.base.updates": 10_000,
    f"{TRANSLATOR}.base.checkpoint_interval": 1000,
    f"{TRANSLATOR}.adapt.checkpoint_interval": 1000,
}
TOY_SIZES = {"encoder_layers": 1, "decoder_layers": 1, "width": 32, "feed_forward": 32}
TOY_RUN = {"updates": 200, "checkpoint_interval": 25, "batch_tokens": 256, "learning_rate": 0.005}
TOY_TUNING = {"epochs": 2, "epoch_lines": 16, "dev_lines": 4, "vocabulary": {"cut": True, "new_word_count": 2}}
TOY_PARAMS: dict[str, object] = {
    **{f"{TRANSLATOR}.architecture.{key}": value for key, value in TOY_SIZES.items()},
    **{f"{TRANSLATOR}.{run}.{key}": value for run in ("base", "adapt") for key, value in TOY_RUN.items()},
    **{f"{WRITER}.{model}.{key}": value for model in ("paper", "slots") for key, value in TOY_TUNING.items()},
    f"{TRANSLATOR}.bpe.merges": 500,
    f"{TRANSLATOR}.decoding.beam": 1,
    f"{WRITER}.unseen_places": 2,
    f"{WRITER}.samples_per_phrase": 1,
}
TOY_ROWS = {"ads.parquet": 200, "generic.parquet": 1000, "domain.parquet": 40, "terms.parquet": 100, "benefits.csv": 60}


def copy_data(source: Path, target: Path, toy: bool) -> None:
    shutil.copytree(source, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name, rows in TOY_ROWS.items() if toy else ():
        is_parquet = name.endswith(".parquet")
        table = pandas.read_parquet(source / name) if is_parquet else pandas.read_csv(source / name, dtype=str)
        table = table.sample(min(rows, len(table)), random_state=1)
        (table.to_parquet if is_parquet else table.to_csv)(target / name, index=False)


def packed(model: str, bundle: Path, role: str, seen_from: Path) -> str:
    """A hub name as it is. A folder is copied, and named by a path that holds wherever the bundle lies."""
    if not Path(model).is_dir():
        return model
    return os.path.relpath(shutil.copytree(model, bundle / "models" / role, dirs_exist_ok=True), seen_from)


def download(writer: str, translator: str) -> None:
    """Into the bundle's caches, by loading each model as the steps will."""
    from joblingua.ml.encoder import open_encoder
    from joblingua.ml.weights import ModelSource
    from joblingua.translator.engines.pretrained.conversion import cached_conversion

    encoder = open_encoder()
    encoder(["cook"])
    cached_conversion(translator)
    kinds = dict.fromkeys((writer, translator), "AutoModelForSeq2SeqLM") | {encoder.name: "AutoModel"}
    for name, kind in kinds.items():
        source = ModelSource(name, "a model for the GPU run")
        source.tokenizer()
        source.network(kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a data set folder with the public data's tables")
    parser.add_argument("bundle", type=Path, help="the folder to make")
    parser.add_argument("--writer", default="google/mt5-base", help="to fine-tune (default: %(default)s)")
    parser.add_argument("--translator", default="Helsinki-NLP/opus-mt-en-de", help="to time (default: %(default)s)")
    parser.add_argument("-S", "--set", action="append", default=[], metavar="KEY=VALUE", help="a param")
    parser.add_argument("--toy", action="store_true", help="a few rows and tiny sizes, to rehearse on a CPU")
    args = parser.parse_args()
    bundle = args.bundle.resolve()
    os.environ |= bundle_environment(bundle)

    from joblingua.errors import InputError

    try:
        download(args.writer, args.translator)
    except InputError as error:
        raise SystemExit(f"error: {error}") from error
    project = bundle / PROJECT
    if not (project / "dvc.yaml").exists():
        subprocess.run([sys.executable, "-m", "joblingua", "init", project], check=True)
    copy_data(args.data, project / "data/raw" / DATASET, args.toy)
    writer = packed(args.writer, bundle, "writer", seen_from=project)
    translator = packed(args.translator, bundle, "translator", seen_from=bundle)
    models = {f"{WRITER}.{model}.model": writer for model in ("paper", "slots")}
    given = {key: YAML().load(value) for key, _, value in (setting.partition("=") for setting in args.set)}
    set_params(project, PARAMS | models | (TOY_PARAMS if args.toy else {}) | given)
    subprocess.run(["dvc", "repro", *CPU_STAGES], cwd=project, check=True)
    for script in SCRIPTS:
        shutil.copyfile(Path(__file__).with_name(f"{script}.py"), bundle / f"{script}.py")
    (bundle / SETTINGS).write_text(json.dumps({"translator": translator, "toy": args.toy}), encoding="utf-8")
    print(f"Packed {bundle}. In that folder on the GPU machine, start with: python gpu_step.py base")


if __name__ == "__main__":
    main()
