"""Ctrl-C, as a real signal to a real process."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")]

STAGE = """
import hashlib, threading, time
from pathlib import Path
from joblingua.files.atomic import new_file
from joblingua.pipeline.interrupts import unhurried
from joblingua.pipeline.stage import run_stage

def ready():
    print("ready", flush=True)

def in_python():
    with new_file(Path("out.txt")) as draft:
        draft.write_text("half")
        ready()
        time.sleep(600)

def in_a_native_call():
    ready()
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)

def beside_a_busy_thread():
    threading.Thread(target=time.sleep, args=[600]).start()
    in_python()

def in_an_import():
    try:
        in_python()
    except KeyboardInterrupt as error:
        raise ImportError("initialization failed") from error

def with_a_long_clean_up():
    with unhurried():
        try:
            in_python()
        finally:
            time.sleep(1.5)
            Path("cleaned").touch()
"""


@pytest.mark.parametrize(
    ("work", "left"),
    [
        ("in_python", []),
        ("in_a_native_call", []),
        ("beside_a_busy_thread", []),
        ("in_an_import", []),
        ("with_a_long_clean_up", ["cleaned"]),
    ],
)
def test_a_stage_stops_without_a_traceback(tmp_path, work, left):
    stage = subprocess.Popen(
        [sys.executable, "-c", f"{STAGE}\nrun_stage({work})"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # As on a terminal, even if the tests are a background job.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert stage.stdout.readline() == "ready\n"
        with pytest.raises(subprocess.TimeoutExpired):
            stage.wait(0.2)
        stage.send_signal(signal.SIGINT)
        said = stage.communicate(timeout=30)[1]
    finally:
        stage.kill()
    assert (stage.returncode, said) == (130, "Interrupted. Run the same command to go on.\n")
    assert [file.name for file in tmp_path.iterdir()] == left
