"""The drills that are to come back, and the progress of practice. Neither touches the scores."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from xdemineur_py.core.record import GameRecord
from xdemineur_py.store.database import Database
from xdemineur_py.store.history import History
from xdemineur_py.store.records import DamagedRecordError

_MOST_CARDS = 200


class Card(NamedTuple):
    picture: str
    own: bool  # It comes from one of the player's games.
    box: int  # How well it is known, from 0.
    due: int  # The number of answers after which it comes back.


class Tally(NamedTuple):
    solved: int = 0
    missed: int = 0
    streak: int = 0


class PracticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def cards(self) -> list[Card]:
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT CAST(picture AS TEXT), own != 0, CAST(box AS INTEGER), CAST(due AS INTEGER)"
                " FROM drills"
            )
            return [Card(picture, bool(own), box, due) for picture, own, box, due in rows]

    def tallies(self) -> dict[str, Tally]:
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT kind, CAST(solved AS INTEGER), CAST(missed AS INTEGER),"
                " CAST(streak AS INTEGER) FROM drill_kinds"
            )
            return {kind: Tally(*counts) for kind, *counts in rows}

    def fresh_games(self, count: int, most_squares: int) -> dict[int, GameRecord]:
        """Of the latest games, those that have given no drills yet, by their numbers."""
        games = {}
        with self._database.reading() as db:
            for (result_id,) in db.execute(
                "SELECT id FROM (SELECT id FROM results WHERE game IS NOT NULL"
                " AND columns * rows <= ? ORDER BY id DESC LIMIT ?)"
                " WHERE id NOT IN (SELECT result FROM drilled_games)",
                (most_squares, count),
            ).fetchall():
                with suppress(DamagedRecordError):
                    games[result_id] = History(db).record(result_id)
        return games

    def add(self, cards: Iterable[Card], games: Iterable[int]) -> None:
        with self._database.writing() as db:
            db.executemany("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?)", cards)
            db.executemany("INSERT OR IGNORE INTO drilled_games VALUES (?)", zip(games))
            db.execute(
                "DELETE FROM drills WHERE picture IN"
                " (SELECT picture FROM drills ORDER BY box, due DESC LIMIT -1 OFFSET ?)",
                (_MOST_CARDS,),
            )

    def note_answer(self, kind: str, solved: bool, picture: str, card: Card | None) -> None:
        """`card` is what becomes of that drill; None retires it."""
        with self._database.writing() as db:
            db.execute("INSERT OR IGNORE INTO drill_kinds VALUES (?, 0, 0, 0)", (kind,))
            db.execute(
                "UPDATE drill_kinds SET solved = solved + :solved, missed = missed + 1 - :solved,"
                " streak = (streak + 1) * :solved WHERE kind = :kind",
                {"solved": solved, "kind": kind},
            )
            db.execute("DELETE FROM drills WHERE picture = ?", (picture,))
            if card:
                db.execute("INSERT INTO drills VALUES (?, ?, ?, ?)", card)
