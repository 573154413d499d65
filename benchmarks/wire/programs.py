"""Who is measured: this game as a user would install it, and whichever peers are here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.positions import late_game
from benchmarks.wire.measuring import Program
from tests.windows import Desktop

ORIGINAL = "original xdemineur"

_SOURCE = Path(__file__).parents[2]
_EXPERT = "-geometry", "30x16", "-m", "99"
_PEERS = {
    ORIGINAL: ("xdemineur", *_EXPERT),
    "xbomb": ("xbomb", "-3"),
    "sgt-mines": ("sgt-mines", "30x16n99"),
    "gnome-mines": ("gnome-mines", "--big"),
}
# So that GTK neither finds the user's session nor starts one.
_NO_SESSION = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GSETTINGS_BACKEND": "memory"}
_PREFERENCES = 'difficulty = "hard"\nquestion_marks = false\nname = "Ada"\n'


class Ours(NamedTuple):
    new: Program
    used: Program
    late: Program
    double: Program


def install(scratch: Path) -> Path:
    """Returns the folder of programs. pip compiles the bytecode."""
    subprocess.run([sys.executable, "-m", "venv", scratch / "venv"], check=True)
    subprocess.run([scratch / "venv/bin/pip", "install", "-q", _SOURCE], check=True)
    return scratch / "venv/bin"


def ours(programs: Path, scratch: Path, desktop: Desktop) -> Ours:
    game = str(programs / "xdemineur")
    (scratch / "late.board").write_text(late_game())
    return Ours(
        Program("this game", (game, *_EXPERT), _home(scratch / "new")),
        Program("with stored files", (game, *_EXPERT), _used_home(scratch / "used", game, desktop)),
        Program(
            "late in a game", (game, "-board", f"{scratch}/late.board"), _home(scratch / "late")
        ),
        Program("at scale 2", (game, *_EXPERT, "-scale", "2"), _home(scratch / "double")),
    )


def with_preferences(programs: Path, scratch: Path) -> Program:
    home = _home(scratch / "preferring")
    _write_preferences(scratch / "preferring")
    return Program("with a preferences file", (str(programs / "xdemineur"), *_EXPERT), home)


def peers(scratch: Path) -> list[Program]:
    found = []
    for name, (program, *arguments) in _PEERS.items():
        # Not along PATH, where the original's name may well be this game's.
        if path := shutil.which(program, path=f"/usr/games{os.pathsep}{os.defpath}"):
            found.append(Program(name, (path, *arguments), _home(scratch / program) | _NO_SESSION))
    return found


def _home(folder: Path) -> dict[str, str]:
    folder.mkdir()
    places = "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"
    return dict.fromkeys(places, str(folder)) | {"LANG": "C.UTF-8"}


def _used_home(folder: Path, game: str, desktop: Desktop) -> dict[str, str]:
    """With preferences, and a database that holds an unfinished game."""
    home = _home(folder)
    player = desktop.start("-seed", 1, command=[game], env=home)
    player.click(5, 5)
    player.end()
    _write_preferences(folder)
    return home


def _write_preferences(home: Path) -> None:
    (home / "xdemineur").mkdir(exist_ok=True)
    (home / "xdemineur/preferences.toml").write_text(_PREFERENCES)
