"""How a run ends badly, and how it complains without ending."""

import sys

from xdemineur_py.formats.text import printable

# As in sysexits.h.
USAGE = 64
BAD_FILE = 65
NO_INPUT = 66
UNAVAILABLE = 69
BUG = 70
NO_DISPLAY = 71
IO_ERROR = 74
SIGNALLED = 128  # Plus the signal's number, as shells have it.


class ExitError(Exception):
    """With no cause, it ends the run in silence."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def warn(message: str) -> None:
    tell(f"xdemineur: {printable(message)}")


def tell(text: str) -> None:
    try:
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)
    except OSError:  # After a hang-up there is nobody to tell, but a game to save.
        sys.stderr = None  # Or Python's last flush fails too, and makes the status 120.
