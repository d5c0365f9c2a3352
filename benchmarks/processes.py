"""Time and memory of a command."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    """Of processor time, which other work on the machine disturbs less than it does the clock."""
    megabytes: float
    """The peak resident memory."""


def cost_of(*command: str | Path, folder: Path = Path()) -> Cost:
    """Run it on one thread. Linux starts a child's peak at its parent's memory, so keep the caller small."""
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    # joblingua exits with 1 where some rows have a warning or were refused. A script does so when it crashes.
    finished = (0, 1) if "joblingua" in command else (0,)
    if os.waitstatus_to_exitcode(status) not in finished:
        raise SystemExit(f"error: {' '.join(map(str, command))} failed.")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def growth(small: Cost, large: Cost) -> str:
    return (
        f"time {small.seconds:.0f} s to {large.seconds:.0f} s ({large.seconds / small.seconds:.1f} times), "
        f"memory {small.megabytes:.0f} MB to {large.megabytes:.0f} MB ({large.megabytes / small.megabytes:.2f} times)"
    )
