"""End a command or a stage soon after Ctrl-C, without a traceback.

Python acts on a signal only between its own instructions, and on its way out it waits for the threads of native
libraries. Either can take minutes. So the work gets a moment to clean up, and then the process ends regardless. That
loses nothing: outputs appear whole or not at all, and journals and checkpoints are made to outlive a kill.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType, TracebackType
from typing import NoReturn

INTERRUPTED = 130
"""What a shell reports for a process that SIGINT ended."""
GRACE_SECONDS = 1.0

_unhurried = threading.Lock()


@contextmanager
def prompt_interrupt() -> Iterator[None]:
    """For the whole work of a process: after Ctrl-C, the process ends with this block, or sooner."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # Such as a background job, which its shell shields from Ctrl-C.
        return
    pressed = threading.Event()

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not pressed.is_set():  # A second one would break off the cleaning up.
            pressed.set()
            raise KeyboardInterrupt

    # A socket, because Windows takes no pipe here. The signal's number is written to it even during a native call.
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    threading.Thread(target=_watch, args=[reader], daemon=True).start()
    earlier = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        # Whatever the exception is by now: a library that was being imported may have turned it into another.
        if pressed.is_set():
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            _end()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.set_wakeup_fd(earlier)
        writer.close()


@contextmanager
def unhurried() -> Iterator[None]:
    """A block whose cleaning up may take as long as it needs."""
    with _unhurried:
        yield


def hide_interrupted_imports() -> None:
    """For the time before a stage reaches `prompt_interrupt`. Only the traceback goes; the status stays."""
    show = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not issubclass(kind, KeyboardInterrupt):
            show(kind, error, trace)

    sys.excepthook = hook


def _watch(reader: socket.socket) -> None:
    with reader:
        while number := reader.recv(1):
            if number[0] == signal.SIGINT:
                with _unhurried:
                    time.sleep(GRACE_SECONDS)
                    _end()


def _end() -> NoReturn:
    with suppress(OSError):
        os.write(2, b"Interrupted. Run the same command to go on.\n")
    os._exit(INTERRUPTED)
