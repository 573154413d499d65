import sys
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from xdemineur_py.cli import playing, starting
from xdemineur_py.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command line in this process, in an empty directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)

    def run(line=""):
        arguments = line.split() if isinstance(line, str) else line
        monkeypatch.setattr(sys, "argv", ["xdemineur", *arguments])
        return Outcome(main(), *capsys.readouterr())

    return run


class Front:
    """Stands in for the window and the terminal, and keeps what it was given."""

    def __init__(self):
        self.app = self.kind = self.placement = None
        self.play = lambda app: None

    def open(self, kind, placement):
        self.kind, self.placement = kind, placement
        return self

    def run(self, app, waiter):
        self.app = app
        self.play(app)


@pytest.fixture
def front(monkeypatch):
    front = Front()
    monkeypatch.setattr(starting, "_call", lambda _: None)
    monkeypatch.setattr(starting, "_window", lambda _, place: front.open("window", place))
    monkeypatch.setattr(starting, "_terminal", lambda place: front.open("terminal", place))
    deaf_waiter = SimpleNamespace(hear_signals=lambda: None, wake=lambda: None)
    monkeypatch.setattr(playing, "Waiter", lambda: deaf_waiter)
    return front
