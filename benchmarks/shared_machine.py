"""How much slower a stage is when every core has another job too.

    python benchmarks/shared_machine.py PROJECT stages/train_base.py

The stage's inputs must be there, and its output is replaced. It runs alone and beside one busy process for each core,
with joblingua's sleeping threads and with OpenMP's own spinning ones. A fair share of the cores alone costs a factor
of 2. `others` is how many cores the rest of the machine used meanwhile: unless it is near 0, `alone` was not alone,
and only the CPU seconds can be compared.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

THREADS = {
    "sleeping": {},
    # What libgomp and OpenBLAS do when nothing is set.
    "spinning": {"GOMP_SPINCOUNT": "300000", "OPENBLAS_THREAD_TIMEOUT": "28"},
}


def children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def machine_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system + getattr(times, "nice", 0)


def measure(project: Path, stage: str, threads: str, rivals: int, limit: float) -> tuple[float, float, float]:
    """Wall seconds, the stage's CPU seconds, and the cores that others used."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("OMP_", "MKL_"))}
    # A folder of its own for checkpoints, so that no run resumes from one that was cut off.
    environment |= THREADS[threads] | {"DVC_ROOT": tempfile.mkdtemp()}
    started, ours, everyones = time.monotonic(), children_seconds(), machine_seconds()
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(rivals)]
    try:
        with suppress(subprocess.TimeoutExpired):
            command = [sys.executable, stage]
            subprocess.run(command, cwd=project, env=environment, check=True, capture_output=True, timeout=limit)
        wall, cpu = time.monotonic() - started, children_seconds() - ours
    finally:
        for rival in busy:
            rival.kill()
            rival.wait()
        shutil.rmtree(environment["DVC_ROOT"])
    return wall, cpu, max(0, machine_seconds() - everyones - (children_seconds() - ours)) / wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("stage")
    parser.add_argument("--threads", nargs="+", choices=THREADS, default=list(THREADS))
    parser.add_argument("--limit", type=float, default=300, help="seconds after which a run is cut off")
    args = parser.parse_args()
    print("threads   machine  wall s   CPU s  others  factor")
    for threads in args.threads:
        walls = []
        for machine, rivals in (("alone", 0), ("shared", os.cpu_count() or 1)):
            wall, cpu, others = measure(args.project, args.stage, threads, rivals, args.limit)
            walls.append(wall)
            cut = " or more: cut off" if wall >= args.limit else ""
            print(f"{threads:10}{machine:7}{wall:8.1f}{cpu:8.1f}{others:8.2f}{wall / walls[0]:8.2f}{cut}", flush=True)


if __name__ == "__main__":
    main()
