"""Games to store, on a field of one row that a few named moves win or lose."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests import pictures
from xdemineur_py.store import database, saved_games
from xdemineur_py.store.entry import Entry, Fate
from xdemineur_py.store.files import database_path

FIELD = "..*.*.."
ENDINGS = {"won": (3, 6), "lost": (2,), "left": (), "abandoned": (), "playing": ()}


def begun(picture=FIELD, **facts):
    entry = Entry(pictures.game(picture))
    vars(entry).update(facts)
    pictures.play(entry.game, "uncover", 0, 0)
    return entry


def save(entry):
    saved_games.save(entry, database.PATIENCE)
    return entry


def stored(ending, time_ms=1000, **facts):
    entry = begun(clock_ms=time_ms, **facts)
    for column in ENDINGS[ending]:
        pictures.play(entry.game, "uncover", column, 0, time_ms)
    entry.fate = Fate.__members__.get(ending.upper(), Fate.PLAYING)
    return save(entry)


def resume():
    return saved_games.resume(saved_games.unfinished(database.PATIENCE), database.PATIENCE)


def sql(statement, *values):
    with closing(sqlite3.connect(database_path())) as db, db:
        return db.execute(statement, values).fetchall()


def process(script):
    """Another player's process, with this module's names, spoken to through pipes."""
    return subprocess.Popen(
        [sys.executable, "-u", "-c", f"from tests.store.games import *\n{script}"],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
