import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "display", "at_a_terminal", "kind"),
    [
        ("", ":9", True, "window"),
        ("-terminal", ":9", True, "terminal"),
        ("", "", True, "terminal"),
        ("", "", False, "window"),
        ("-display :9", "", True, "window"),
    ],
)
def test_which_front_end_plays(run, front, monkeypatch, line, display, at_a_terminal, kind):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr(os, "isatty", lambda _: at_a_terminal)
    run(line)
    assert front.kind == kind


def test_the_window_is_given_its_place(run, front):
    run("-geometry -0+5")
    assert front.placement == ((0, True), (5, False))


def test_the_server_is_called_before_the_game_is_loaded():
    script = """
import os, sys, threading
from xdemineur_py.cli.main import main

threading.Thread.start = lambda _: print(*sys.modules, flush=True) or os._exit(0)
main()
"""
    loaded = subprocess.check_output([sys.executable, "-c", script, "-display", ""], text=True)
    assert "xdemineur_py.x11.connection" in loaded.split()
    assert not {"xdemineur_py.ui.app", "tomllib", "tomlkit"} & {*loaded.split()}
