"""Run one step of the GPU run, without the network, in the folder that `gpu_pack.py` made.

A step that is not done in time is stopped, with the exit status 3. The same command goes on from its last checkpoint.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ruamel.yaml import YAML

PROJECT, DATASET, SETTINGS = "project", "public", "bundle.json"
UNFINISHED = 3
SECONDS_TO_STOP = 20

TRAINING_STEPS: dict[str, tuple[str, str, dict[str, object]]] = {
    "base": ("translator", "score_translator", {"translator.adaptation": "none"}),
    "adapted": ("translator", "score_translator", {"translator.adaptation": "mixed"}),
    "writer": ("writer", "writer_score", {}),
}
"""The track, its last stage, and the variant's params."""
SPEED_STEPS = ("translate", "classify")


def bundle_environment(bundle: Path) -> dict[str, str]:
    """The caches lie in the bundle, and the stages find this Python."""
    return {
        "HF_HUB_CACHE": str(bundle / "hub"),
        "JOBLINGUA_CACHE": str(bundle / "cache"),
        "DVC_NO_ANALYTICS": "1",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }


def set_params(project: Path, changes: Mapping[str, object]) -> None:
    params = YAML().load(project / "params.yaml")
    for key, value in changes.items():
        *parents, name = key.split(".")
        block = params
        for parent in parents:
            block = block.get(parent, {})
        if name not in block:
            raise SystemExit(f"error: params.yaml has no {key}.")
        block[name] = value
    YAML().dump(params, project / "params.yaml")


def run_until(deadline: float, command: Sequence[str | Path], folder: Path, output: IO[bytes] | None = None) -> None:
    """Stop it and all its children at the deadline, as Ctrl-C would."""
    # A shell's background job ignores Ctrl-C, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, cwd=folder, stdout=output, start_new_session=True)
    try:
        status = process.wait(max(0, deadline - time.monotonic()))
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGINT)
            process.wait(SECONDS_TO_STOP)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        print("The step is not done. Run the same command again to go on.", file=sys.stderr)
        raise SystemExit(UNFINISHED) from None
    if status:
        raise SystemExit(f"error: {' '.join(map(str, command))} failed.")


def gpu_name() -> str:
    """In a process of its own, so that this one holds none of the GPU's memory."""
    program = (
        "import torch; from joblingua.ml.ctranslate import inference_device; "
        "print(torch.cuda.get_device_name() if torch.cuda.is_available() and inference_device() == 'cuda' else '')"
    )
    if not (name := subprocess.check_output([sys.executable, "-c", program], text=True).strip()):
        raise SystemExit("error: this needs a GPU that both torch and CTranslate2 can use. Rehearse with --toy.")
    return name


def train(step: str, bundle: Path, hardware: str, deadline: float) -> Path:
    track, stage, params = TRAINING_STEPS[step]
    project, name = bundle / PROJECT, f"gpu-{step}"
    set_params(project, params)
    run_until(deadline, ["dvc", "repro", stage], project)
    run_until(deadline, [sys.executable, "-m", "joblingua.report.record", track, name, "--hardware", hardware], project)
    return project / "metrics" / f"{track}.json"


def measure(step: str, bundle: Path, settings: dict[str, Any], hardware: str, deadline: float) -> Path:
    if step == "translate":
        script, toy = ["translation_speed.py", "--model", settings["translator"]], ["--sentences=3", "--pairs=1"]
    else:
        script, toy = ["encoder_speed.py"], ["--count=1"]
    ads = bundle / PROJECT / "data/raw" / DATASET / "ads.parquet"
    command = [
        sys.executable,
        *script,
        ads,
        "--work",
        bundle / "speed" / step,
        *(toy if settings["toy"] else ["--gpu"]),
    ]
    report = bundle / PROJECT / "results" / f"gpu-{step}.txt"
    report.parent.mkdir(exist_ok=True)
    draft = bundle / f"{step}.txt"
    with draft.open("wb", buffering=0) as output:
        output.write(f"{hardware}\n".encode())
        run_until(deadline, command, bundle, output)
    return draft.replace(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=[*TRAINING_STEPS, *SPEED_STEPS])
    parser.add_argument("--minutes", type=float, default=9, help="when to stop (default: 9)")
    args = parser.parse_args()
    deadline, bundle = time.monotonic() + 60 * args.minutes, Path(__file__).resolve().parent
    if not (bundle / SETTINGS).exists():
        raise SystemExit("error: run the copy of this script that gpu_pack.py puts into its bundle.")
    settings = json.loads((bundle / SETTINGS).read_bytes())
    os.environ |= bundle_environment(bundle) | {"HF_HUB_OFFLINE": "1"}
    hardware = "a rehearsal at toy size" if settings["toy"] else gpu_name()
    if args.step in TRAINING_STEPS:
        result = train(args.step, bundle, hardware, deadline)
    else:
        result = measure(args.step, bundle, settings, hardware, deadline)
    print(result.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
