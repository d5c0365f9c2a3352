"""Run git, and this environment's DVC, without a shell."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from joblingua.errors import JoblinguaError
from joblingua.pipeline.interrupts import unhurried

# git sets these for its hooks. They would point a command at the caller's repository and not at the folder given.
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class ProgramError(JoblinguaError):
    """Another program is missing, or failed."""


def run(*command: str | Path, folder: Path = Path()) -> str:
    """What a program printed. If it fails, the error holds its last words."""
    done = _complete(command, folder)
    if done.returncode:
        words = " ".join(line.strip() for line in (done.stderr or done.stdout).strip().splitlines()[-3:])
        raise ProgramError(f"`{' '.join(map(str, command))}` failed: {words}")
    return done.stdout


def git(*arguments: str | Path, folder: Path = Path()) -> str:
    return run("git", *arguments, folder=folder)


def ask_git(*arguments: str | Path, folder: Path = Path()) -> str | None:
    """The answer to a question such as `rev-parse`, or None if git has none."""
    done = _complete(("git", *arguments), folder)
    return None if done.returncode else done.stdout.strip()


def dvc(*arguments: str, folder: Path = Path()) -> str:
    return run(sys.executable, "-m", "dvc", *arguments, folder=folder)


def follow_dvc(*arguments: str) -> bool:
    """Run DVC on this terminal, and return whether it succeeded."""
    sys.stdout.flush()
    process = subprocess.Popen([sys.executable, "-m", "dvc", *arguments], env=_environment())
    with unhurried():
        try:
            return process.wait() == 0
        except KeyboardInterrupt:
            # Ctrl-C reached DVC too. It may have the user's uncommitted work stashed, and gets time to put that back.
            process.wait()
            raise


def _complete(command: Sequence[str | Path], folder: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, cwd=folder, env=_environment(), capture_output=True, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError as error:
        raise ProgramError(f"{command[0]} is needed, and is not on PATH. Install it.") from error


def _environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY}
    # Stages call `python` from PATH, and must get this one.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # `dvc init` would report itself before there is a config that says not to.
    return environment | {"PATH": path, "DVC_NO_ANALYTICS": "1"}
