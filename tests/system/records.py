"""What the games have stored, read from outside."""

import sqlite3
from contextlib import closing

from xdemineur_py.store.files import database_path


def query(statement):
    with closing(sqlite3.connect(database_path(), timeout=30)) as db:
        return [value for (value,) in db.execute(statement)]


def squares_played():
    return query("SELECT square FROM moves ORDER BY game, number")


def is_sound():
    return query("PRAGMA integrity_check") == ["ok"]
