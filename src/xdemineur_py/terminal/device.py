"""The terminal itself: what it can do, borrowing it, and giving it back as it was."""

import codecs
import curses
import locale
import os
import select
import signal
import sys
import termios
from contextlib import suppress

from xdemineur_py.formats.text import quoted
from xdemineur_py.play.front import CannotOpenError, DisconnectedError
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.skin import ASCII, UNICODE

_INPUT, _OUTPUT = 0, 1
_REPORTS = (1000, 1002, 1006, 1004)  # Buttons, drags, their long form, and the focus.
_STATUS_QUESTION = b"\x1b[5n"
_FEW_SYMBOLS = ("vt", "linux")  # Their fonts lack the flag and the mine, whatever the locale.
GONE = "the terminal went away"


class Device:
    _window: curses.window

    def __init__(self) -> None:
        self.input = _keyboard()
        self.encoding = _encoding()
        self._name = os.environ.get("TERM", "")
        self._taken = False
        _check_kind(self._name)

    def open(self) -> Canvas:
        self._window = curses.initscr()
        self._taken = True
        curses.noecho()
        curses.cbreak()
        curses.typeahead(-1)
        _free_control_keys()
        curses.def_prog_mode()
        has_symbols = self.encoding == "utf-8" and not self._name.startswith(_FEW_SYMBOLS)
        return Canvas(self._window, UNICODE if has_symbols else ASCII, self.encoding, _colours())

    def take(self) -> None:
        """Also after something else has had the terminal, and may have left anything behind."""
        self._taken = True
        curses.reset_prog_mode()
        self._switch_reports("h")
        self.fit()

    def give_back(self) -> None:
        if not self._taken:
            return
        self._taken = False
        # If a parent has stopped first, the shell has put this job in the background already.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
        self._switch_reports("l")
        self._window.erase()  # Not every terminal has a second screen to go back to.
        with suppress(curses.error):
            self._window.refresh()
            curses.endwin()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def fit(self) -> None:
        """Take on the terminal's size, and have the next frame sent whole."""
        with suppress(OSError, curses.error):  # A serial line has no size, and keeps its kind's.
            width, height = os.get_terminal_size(_OUTPUT)
            curses.resize_term(height, width)
        self._window.clearok(True)

    def read(self) -> bytes:
        """What has come, without waiting."""
        if not select.select([self.input], [], [], 0)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.input, 4096):
                return data
        raise DisconnectedError(GONE)

    def ask_status(self) -> None:
        if (curses.tigetstr("cup") or b"").startswith(b"\x1b["):  # Others would print it.
            _write(_STATUS_QUESTION)

    def _switch_reports(self, switch: str) -> None:
        if curses.tigetstr("kmous"):
            _write("".join(f"\x1b[?{mode}{switch}" for mode in _REPORTS).encode())


def _write(data: bytes) -> None:
    with suppress(OSError):  # The next read finds out that the terminal is gone.
        os.write(_OUTPUT, data)


def _refusal(reason: str) -> CannotOpenError:
    return CannotOpenError(f"Error: Can't use the terminal: {reason}")


def _keyboard() -> int:
    if not os.isatty(_OUTPUT):
        raise _refusal("standard output is not a terminal")
    if os.isatty(_INPUT):
        return _INPUT
    try:
        return os.open("/dev/tty", os.O_RDONLY)  # Standard input may have held the board.
    except OSError:
        raise _refusal("standard input is not a terminal") from None


def _check_kind(name: str) -> None:
    advice = "Set it to your kind of terminal, such as xterm or vt100."
    if not name:
        raise _refusal(f"TERM is not set. {advice}")
    try:
        curses.setupterm(fd=_OUTPUT)
    except curses.error:
        raise _refusal(f"TERM is {quoted(name)}, which is unknown here. {advice}") from None
    if not curses.tigetstr("cup"):
        raise _refusal(f"TERM is {quoted(name)}, which cannot move its cursor. {advice}")


def _encoding() -> str:
    # Python swaps the C locale for C.UTF-8 as it starts, but the terminal is none the wiser.
    swapped = os.environ.get("LC_CTYPE") == "C.UTF-8" and not os.environ.get("LC_ALL")
    return "ascii" if swapped and sys.flags.utf8_mode else codecs.lookup(locale.getencoding()).name


def _colours() -> int:
    if os.environ.get("NO_COLOR"):
        return 0
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    return curses.COLORS


def _free_control_keys() -> None:
    """Ctrl-Q, Ctrl-Z and Ctrl-\\ become plain keys, so that none acts behind the game's back."""
    modes = termios.tcgetattr(_OUTPUT)
    input_modes, output_modes, control_modes, local_modes, *speeds, keys = modes
    keys[termios.VQUIT] = keys[termios.VSUSP] = os.fpathconf(_OUTPUT, "PC_VDISABLE")
    input_modes &= ~termios.IXON
    local_modes &= ~termios.IEXTEN
    modes = [input_modes, output_modes, control_modes, local_modes, *speeds, keys]
    termios.tcsetattr(_OUTPUT, termios.TCSANOW, modes)
