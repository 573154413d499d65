"""Attempts at the daily boards. Each level has a size of its own, so the size names the level."""

import sqlite3

from xdemineur_py.core.board import Board
from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.rules import Action

_ATTEMPTS = "day = ? AND columns = ? AND rows = ?"


def has_played(db: sqlite3.Connection, day: str, board: Board) -> bool:
    attempts = db.execute(f"SELECT 1 FROM games WHERE {_ATTEMPTS}", (day, *board[:2]))
    return attempts.fetchone() is not None


def spoil_other_attempts(db: sqlite3.Connection, record: GameRecord) -> None:
    """A move in one attempt shows the layout of any other that could still be resumed."""
    if record.moves and record.moves[-1].action is not Action.GIVEN:
        db.execute(
            f"UPDATE games SET known = 1 WHERE {_ATTEMPTS} AND identity != ? AND NOT known"
            " AND id IN (SELECT game FROM unfinished)",
            (record.facts.day, *record.layout.board[:2], record.facts.identity),
        )
