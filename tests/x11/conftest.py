import json
import subprocess

import pytest

from tests.windows import XDEMINEUR


@pytest.fixture
def game(desktop, board):
    """A click at (0, 0) opens the left part. The right part stays to be worked out."""
    return desktop.start(*board("...*.. ...... ...*.. ...... ...*.*"))


@pytest.fixture
def opened(game):
    game.click(0, 0)
    game.wait_for_squares("001... 002... 001... 002... 001...")
    return game


@pytest.fixture
def history():
    def read():
        report = subprocess.run([*XDEMINEUR, "-history", "-json"], capture_output=True, check=True)
        return json.loads(report.stdout)

    return read


@pytest.fixture
def preferences(home):
    path = home / "config" / "xdemineur" / "preferences.toml"
    path.parent.mkdir(parents=True)
    path.touch()
    return path
