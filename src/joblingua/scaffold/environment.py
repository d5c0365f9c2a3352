"""What a project needs of the Python environment: Sockeye, and `python` on PATH."""

import logging
import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from joblingua.pipeline.programs import ProgramError, run

log = logging.getLogger(__name__)

SOCKEYE_VERSION = "3.1.34"
SOCKEYE = f"sockeye=={SOCKEYE_VERSION}"


def provide_sockeye() -> None:
    """Install Sockeye into the running environment, unless it is there, and say which.

    It pins torch<1.14 and numpy<2 yet runs on current releases. No installer can resolve that beside transformers, and
    a wheel cannot ask for a dependency without that one's pins.
    """
    try:
        found = version("sockeye")
    except PackageNotFoundError:
        found = None
    if found == SOCKEYE_VERSION:
        log.info("Sockeye %s, which trains the translator, is already installed.", found)
        return
    try:
        _install("--no-deps", SOCKEYE)
    except ProgramError as error:
        raise ProgramError(
            f"The project is ready, but Sockeye, which trains the translator, could not be installed: {error} "
            f"Run `joblingua init` on it again, or install it yourself: pip install --no-deps {SOCKEYE}"
        ) from error
    replaced = f" in place of {found}" if found else ""
    log.info("Installed Sockeye %s%s into %s, without its outdated pins.", SOCKEYE_VERSION, replaced, sys.prefix)


def _install(*arguments: str) -> None:
    if find_spec("pip"):
        run(sys.executable, "-m", "pip", "install", *arguments)
    elif uv := shutil.which("uv"):
        run(uv, "pip", "install", "--python", sys.executable, *arguments)
    else:
        # A new environment comes with a pip, which can install into this one.
        with tempfile.TemporaryDirectory() as lender:
            run(sys.executable, "-m", "venv", lender)
            python = Path(sysconfig.get_path("scripts", "venv", {"base": lender})) / "python"
            run(python, "-m", "pip", "--python", sys.executable, "install", *arguments)


def path_command() -> str | None:
    """The shell command that puts this environment's `python` first on PATH, or None if it is first already."""
    scripts, python = Path(sysconfig.get_path("scripts")), shutil.which("python")
    if python and Path(python).parent.resolve() == scripts.resolve():
        return None
    if os.name == "nt":
        return str(scripts / "activate")
    return f'export PATH={shlex.quote(str(scripts))}:"$PATH"'
