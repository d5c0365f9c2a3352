"""Real installers in real environments, on a stand-in wheel whose pin, like Sockeye's, cannot be met."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from joblingua.scaffold.environment import SOCKEYE, SOCKEYE_VERSION

ROOT = Path(__file__).parents[2]
PROVIDE = """
import logging, sys
from joblingua.errors import JoblinguaError
from joblingua.scaffold.environment import provide_sockeye
logging.basicConfig(level="INFO")
try:
    provide_sockeye()
except JoblinguaError as error:
    sys.exit(str(error))
"""


def stand_in(folder):
    info = f"sockeye-{SOCKEYE_VERSION}.dist-info"
    with ZipFile(folder / f"sockeye-{SOCKEYE_VERSION}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("sockeye/__init__.py", "")
        wheel.writestr(f"{info}/RECORD", "")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        metadata = f"Metadata-Version: 2.1\nName: sockeye\nVersion: {SOCKEYE_VERSION}\nRequires-Dist: torch<0\n"
        wheel.writestr(f"{info}/METADATA", metadata)


def provide(folder, path=""):
    environment = {
        "PATH": path,
        "PYTHONPATH": str(ROOT / "src"),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(folder),
        "UV_OFFLINE": "1",
        "UV_NO_CACHE": "1",
        "UV_FIND_LINKS": str(folder),
    }
    return subprocess.run([folder / "env/bin/python", "-c", PROVIDE], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("installer", ["pip", "uv", "none"])
def test_sockeye_is_installed_once(tmp_path, installer):
    uv = shutil.which("uv")
    if installer == "uv" and not uv:
        pytest.skip("uv is not installed")
    stand_in(tmp_path)
    options = [] if installer == "pip" else ["--without-pip"]
    subprocess.run([sys.executable, "-m", "venv", *options, tmp_path / "env"], check=True)
    path = str(Path(uv).parent) if installer == "uv" else ""
    assert "Installed Sockeye" in provide(tmp_path, path).stderr
    [record] = tmp_path.glob("env/lib/*/site-packages/sockeye-*/INSTALLER")
    assert record.read_text().strip() == ("uv" if installer == "uv" else "pip")
    assert "already installed" in provide(tmp_path, path).stderr


def test_a_failed_installation_names_the_way_out(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    done = provide(tmp_path)
    assert done.returncode and f"pip install --no-deps {SOCKEYE}" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("file", ["requirements.lock", "Makefile"])
def test_the_checkout_has_the_same_sockeye(file):
    assert re.findall(r"sockeye==[\d.]+", (ROOT / file).read_text()) == [SOCKEYE]
