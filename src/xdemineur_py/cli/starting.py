"""The window or the terminal. This loads little, so that the X server is called early."""

import os
from functools import partial
from typing import TYPE_CHECKING

from xdemineur_py.cli.options import Options
from xdemineur_py.play.front import Front
from xdemineur_py.x11.windows.placement import Placement

if TYPE_CHECKING:
    from xdemineur_py.x11.connection import PendingConnection


def start(options: Options) -> None:
    display = options.get("display") or os.environ.get("DISPLAY", "")
    only_a_terminal = not (display or "display" in options) and os.isatty(0) and os.isatty(1)
    in_terminal = "terminal" in options or only_a_terminal
    open_front = _terminal if in_terminal else partial(_window, _call(display))

    # The game loads, and reads its files, while the server's answers are crossing the link.
    from xdemineur_py.cli.playing import play

    play(options, open_front, in_terminal=in_terminal)


def _call(display: str) -> "PendingConnection":
    from xdemineur_py.x11.connection import PendingConnection

    return PendingConnection(display)


def _window(call: "PendingConnection", placement: Placement | None) -> Front:
    from xdemineur_py.x11.front import WindowFront

    return WindowFront(call.connection(), placement)


def _terminal(_: Placement | None) -> Front:
    from xdemineur_py.terminal.front import TerminalFront

    return TerminalFront()
