import os

import pytest
from hypothesis import HealthCheck, settings

from tests.windows import Desktop

os.environ["LANGUAGE"] = "en"  # Whatever the developer reads.

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real player's files."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path


@pytest.fixture
def desktop(xvfb):
    """The suite's own Xvfb, with no window manager."""
    with Desktop(f":{xvfb.display}") as desktop:
        yield desktop


@pytest.fixture
def board(tmp_path):
    """Makes a picture of a layout into the options that play it."""

    def options(picture):
        path = tmp_path / "board.txt"
        path.write_text("\n".join(picture.split()) + "\n")
        return "-board", str(path)

    return options
