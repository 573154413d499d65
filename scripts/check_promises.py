"""Show that this version keeps what release 3.0.0 stored and printed: make promises

The release is installed from its commit, and played in a terminal. Then both versions are given
copies of its files and the same command lines, and what they print is compared.
"""

import csv
import json
import math
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tests.terminals import DOWN, ESCAPE, F2, F5, RETURN, Terminal

RELEASE = "6871628"

_PREFERENCES = (
    '# By hand.\nname = "Жанна 李"\ncolumns = 20\nrows = 12\nmines = 45\nTheme = "dark"\n'
)
_SWEEP = (RETURN + "d") * 8
# Options, and keys for a cursor that starts in the middle.
_GAMES = (
    ("-geometry 12x1 -m 11", RETURN),  # The only safe square: a ranked win.
    (
        "-board {home}/row.txt",
        "aaaa" + RETURN + "ddfd" + RETURN + "ddd" + RETURN,
    ),  # An unranked win.
    ("-geometry 16x16 -m 200", "wfs" + _SWEEP + "s" + "a" * 8 + _SWEEP),  # A loss.
    ("-difficulty hard", RETURN + "wwwwff" + F2),  # Abandoned.
    ("-difficulty medium -seed 7 -start safe", _SWEEP + F2),
    ("-difficulty hard -start opened", "f" + "dddddf"),  # Left unfinished.
    ("-difficulty hard", RETURN + "ssssssf"),
)
_UNFINISHED = 2
_SEEDED = (  # No-guess layouts repeat within a release only.
    "-difficulty easy",
    "-difficulty medium -start safe",
    "-difficulty hard -start opened",
    "-geometry 41x7 -m 200",
    "-geometry 200x150",
    "",  # The board of the preferences.
)
_POSITION = "0001UUUU\n0012UUUU\n001UUUUU\n112UUUUU\nUUUUUUUU\n"
_SENTENCES = {"verdict"}  # Text for people may change.
_PRINT_PREFERENCES = (
    "import json, sys; from xdemineur_py.store.preferences_file import load;"
    " print(json.dumps(load(sys.exit)._asdict()))"
)


class Version(NamedTuple):
    python: Path
    home: Path

    @property
    def env(self) -> dict[str, str]:
        folders = {"XDG_CONFIG_HOME": self.home / "config", "XDG_DATA_HOME": self.home / "data"}
        return {name: str(path) for name, path in (folders | {"HOME": self.home}).items()}

    def python_prints(self, *arguments: str) -> str:
        done = subprocess.run(
            [self.python, *arguments], env=os.environ | self.env, cwd=self.home, capture_output=True
        )
        if done.returncode or done.stderr:
            sys.exit(f"{self.python} {' '.join(arguments)}: {done.stderr.decode()}")
        return done.stdout.decode()

    def prints(self, line: str) -> str:
        return self.python_prints("-m", "xdemineur_py", *line.split())

    def exports(self, name: str, game: object = "") -> bytes:
        self.prints(f"-export {name} {game}")
        return (self.home / name).read_bytes()

    def terminal(self, line: str) -> Terminal:
        command = self.python, "-m", "xdemineur_py", "-terminal", *line.split()
        return Terminal(*command, size=(100, 40), env=self.env)

    def plays(self, line: str, keys: str) -> None:
        with self.terminal(line) as terminal:
            terminal.wait_for("Game")
            for key in re.findall(f"{F2}|.", keys + "q"):
                time.sleep(0.01)  # So that the games have times to compare.
                terminal.send(key)
            assert terminal.wait_for_exit() == 0, terminal.text


def installed_release(scratch: Path) -> Path:
    source, venv = scratch / "release.tar", scratch / "venv"
    subprocess.run(["git", "archive", "--prefix=release/", "-o", source, RELEASE], check=True)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "--quiet", source], check=True)
    return venv / "bin/python"


def make_files(old: Version) -> None:
    preferences = old.home / "config/xdemineur/preferences.toml"
    scores = old.home / "data/gnome-mines/scores/8-8-10"
    for path, text in (preferences, _PREFERENCES), (scores, "31 1455426945 Zoë\n"):
        path.parent.mkdir(parents=True)
        path.write_text(text, "utf-8")
    old.prints("-import-scores")
    (old.home / "row.txt").write_text("..*.*..\n")
    for line, keys in _GAMES:
        old.plays(line.format(home=old.home), keys)
    made = {
        (game["won"], game["ranked"])
        for game in json.loads(old.prints("-history -json"))
        if game["3bv"]
    }
    assert len(made) == 3, "it takes a ranked win, an unranked one and a loss"
    with old.terminal("") as terminal:  # So that the release itself has written the file.
        terminal.wait_for("Game")
        terminal.send(F5, DOWN * 6, RETURN, ESCAPE)
        terminal.wait_for(lambda: preferences.read_text("utf-8") != _PREFERENCES)
    header = "# MINESWEEPER-BOARD v0.1\nrows: 5\ncolumns: 8\nmines: 9\n[view]\n"
    (old.home / "position.board").write_text(header + _POSITION)


def observations(version: Version, evf_folder: Path) -> Iterator[tuple[str, Any]]:
    """What a script could see of a version. Both analyse the replays in the same folder."""

    def report(line: str) -> tuple[str, Any]:
        return line.replace(f"{evf_folder}/", ""), json.loads(version.prints(line))

    yield "preferences", json.loads(version.python_prints("-c", _PRINT_PREFERENCES))
    for line in _SEEDED:
        for seed in 0, 1, 2**40:
            command = f"-generate 3 -seed {seed} {line}"
            yield command, version.prints(command)
    yield report("-analyze position.board -json")
    yield report("-scores -json")
    yield (history := report("-history -json"))
    rows = csv.DictReader(version.exports("all.csv").decode("utf-8-sig").splitlines())
    yield "-export all.csv", [*rows]
    for game in (it["id"] for it in history[1] if it["3bv"]):
        for name in "game.mbf", "game.txt":
            yield f"-export {name} {game}", version.exports(name, game)
        yield report("-analyze game.mbf -json")
        version.exports(f"{game}.evf", game)
        yield report(f"-analyze {evf_folder}/{game}.evf -json")
    for _ in range(_UNFINISHED):
        version.plays("-resume", F2)
    yield (
        "the unfinished games, resumed and abandoned",
        [game | {"finished": None} for game in report("-history -json")[1][len(history[1]) :]],
    )


def kept(old: Any, new: Any) -> bool:
    """A newer version may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and kept(old[key], new[key]) for key in old.keys() - _SENTENCES)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(kept, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, abs_tol=1e-9)
    return type(old) is type(new) and bool(old == new)


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        old = Version(installed_release(scratch), scratch / "old")
        new = Version(Path(sys.executable), scratch / "new")
        make_files(old)
        shutil.copytree(old.home, new.home)
        broken = 0
        pairs = zip(observations(old, old.home), observations(new, old.home), strict=True)
        for (name, before), (_, now) in pairs:
            same = bool(before) and kept(before, now)  # Two empty answers would prove nothing.
            print("same   " if same else "CHANGED", name)
            if not same:
                broken += 1
                print(f"  3.0.0: {before!r:.600}\n  now:   {now!r:.600}")
    sys.exit(f"{broken} changed." if broken else 0)


if __name__ == "__main__":
    main()
