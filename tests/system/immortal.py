"""Runs the game for random input: nothing quits it, and its clock can stop for screenshots."""

import signal
import sys
import time

from xdemineur_py.cli.main import main
from xdemineur_py.ui.app import App

STOP_CLOCK, START_CLOCK = signal.SIGUSR1, signal.SIGUSR2

_running_clock = time.monotonic_ns


def _set_clock(number, _):
    now = _running_clock()
    time.monotonic_ns = (lambda: now) if number == STOP_CLOCK else _running_clock


if __name__ == "__main__":
    signal.signal(STOP_CLOCK, _set_clock)
    signal.signal(START_CLOCK, _set_clock)
    App._quit = lambda _: None
    sys.exit(main())
