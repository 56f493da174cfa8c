"""Ctrl-C: the first stops the command with one line, and no later one cuts its tidying short."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

EXIT_STATUS = 130  # as a shell reports it
pressed = threading.Event()


def on_ctrl_c(stop: Callable[[], object]) -> None:
    def once(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        logging.disable()  # or the libraries report each kernel that is stopped
        pressed.set()
        stop()

    signal.signal(signal.SIGINT, once)


def _unwind() -> None:
    raise KeyboardInterrupt


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    usual = signal.getsignal(signal.SIGINT)
    on_ctrl_c(_unwind)
    try:
        yield
    finally:
        if pressed.is_set():  # whatever error a library has made of it
            print("shrinkage: Stopped.", file=sys.stderr)
            sys.exit(EXIT_STATUS)
        signal.signal(signal.SIGINT, usual)
