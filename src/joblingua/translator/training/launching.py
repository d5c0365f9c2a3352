"""Run a training function in this process, or through torchrun in one for each GPU."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from joblingua.errors import InputError, JoblinguaError, TrainingError

FAILURE = "failure.txt"
TORCHRUN = "torchrun"


def launch(train: Callable[[Path], None], work: Path, processes: int) -> None:
    """`train` is a module's own function. It finds its job in `work`, and leaves its results there."""
    import torch

    if processes == 1:
        return train(work)
    if 0 < (gpus := torch.cuda.device_count()) < processes:
        raise InputError(f"params.yaml: the scale's translator.processes is {processes}, but there are {gpus} GPUs.")
    (work / FAILURE).unlink(missing_ok=True)
    torchrun = [sys.executable, "-m", __name__, TORCHRUN, f"--nproc-per-node={processes}"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    supervisor = subprocess.Popen([*torchrun, "-m", __name__, train.__module__, train.__name__, work])
    try:
        status = supervisor.wait()
    finally:
        # Never killed: the workers do not hear the terminal, and only torchrun can stop them.
        supervisor.terminate()
        supervisor.wait()
    if (work / FAILURE).exists():
        raise TrainingError((work / FAILURE).read_text(encoding="utf-8"))
    if status:
        raise JoblinguaError("A training process ended early; its output is above. The next run resumes.")


def _supervise(arguments: list[str]) -> None:
    """torchrun, without the traceback that it prints when it is told to stop."""
    from torch.distributed.elastic.multiprocessing import SignalException
    from torch.distributed.run import main

    try:
        main(arguments)
    except SignalException as error:
        # The workers have been stopped. A second signal during Python's own slow exit would print a traceback.
        os._exit(128 + error.sigval)


def _work_as_one_process(module: str, function: str, work: str) -> None:
    if os.environ["RANK"] == "0":
        log = logging.getLogger("joblingua")
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)
        log.propagate = False
    try:
        getattr(import_module(module), function)(Path(work))
    except TrainingError as error:
        (Path(work) / FAILURE).write_text(str(error), encoding="utf-8")
        sys.exit(2)


if __name__ == "__main__":
    # The process that launched this one reports Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.argv[1] == TORCHRUN:
        _supervise(sys.argv[2:])
    else:
        _work_as_one_process(*sys.argv[1:])
