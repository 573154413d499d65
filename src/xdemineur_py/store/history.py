"""Finished games, and the scores that are drawn from them."""

import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.core.statistics import Result, Statistics
from xdemineur_py.store.database import reading, writing
from xdemineur_py.store.entry import Entry
from xdemineur_py.store.records import DamagedRecordError, load_entry

BEST = 10

_LEAGUE = "columns = ? AND rows = ? AND mines = ? AND no_guess = ?"
_LATEST_FIRST = "ORDER BY finished DESC, id DESC"
_YEAR_10000 = 253_402_214_400

_board = lru_cache(Board)  # A long history holds only a few, over and over.


class League(NamedTuple):
    """The games that are ranked against each other."""

    board: Board
    no_guess: bool

    def __str__(self) -> str:
        return f"{self.board}, no guess" if self.no_guess else str(self.board)

    @property
    def key(self) -> tuple[int, ...]:
        return (*self.board, self.no_guess)


class Standings(NamedTuple):
    league: League
    best: list[Result]
    latest_id: int | None  # Of the newest ranked win.
    played: int
    won: int
    streak: int  # Wins in a row, up to the latest game.


def enter(db: sqlite3.Connection, game_id: int, entry: Entry, finished: int) -> int | None:
    """Add a game to the history, and return its rank if it has one."""
    game, (time_ms, *work) = entry.game, entry.final_statistics
    league = League(game.board, entry.no_guess).key
    ranked = game.state.won and not entry.unranked_because
    outcome = (game.state.won, time_ms, game.hints, ranked, entry.player, finished)
    db.execute(
        f"INSERT INTO results VALUES (NULL{', ?' * 14})", (game_id, *league, *outcome, *work)
    )
    as_fast = f"SELECT count(*) FROM results WHERE {_LEAGUE} AND ranked AND time_ms <= ?"
    return int(db.execute(as_fast, (*league, time_ms)).fetchone()[0]) if ranked else None


def import_scores(scores: Iterable[tuple[Board, int, int, str]]) -> int:
    """Take in (board, time_ms, finished, player) unless it is there. Returns how many were new."""
    with writing() as db:
        return db.executemany(
            "INSERT OR IGNORE INTO results (columns, rows, mines, time_ms, finished, player,"
            " no_guess, won, hints, ranked) VALUES (?, ?, ?, ?, ?, ?, 0, 1, 0, 1)",
            ((*board, *rest) for board, *rest in scores),
        ).rowcount


def results() -> list[Result]:
    """All of them, oldest first."""
    with reading() as db:
        return _select(db, "ORDER BY finished, id")


def recent(db: sqlite3.Connection, league: League, skip: int, count: int) -> list[Result]:
    return _select(db, f"WHERE {_LEAGUE} {_LATEST_FIRST} LIMIT ?, ?", *league.key, skip, count)


def winning_times(db: sqlite3.Connection, league: League) -> list[tuple[int, int]]:
    """(finished, time_ms) of every win, oldest first."""
    wins = f"SELECT finished, time_ms FROM results WHERE {_LEAGUE} AND won ORDER BY finished, id"
    rows = db.execute(wins, league.key).fetchall()
    for finished, time_ms in rows:
        _check(finished, time_ms)
    return rows


def leagues(db: sqlite3.Connection) -> list[League]:
    rows = db.execute("SELECT DISTINCT columns, rows, mines, no_guess FROM results").fetchall()
    for row in rows:
        _check(0, *row)
    return sorted(League(Board(*board), bool(no_guess)) for *board, no_guess in rows)


def standings(db: sqlite3.Connection, league: League) -> Standings:
    ranked = f"WHERE {_LEAGUE} AND ranked"
    best = _select(db, f"{ranked} ORDER BY time_ms, id LIMIT {BEST}", *league.key)
    latest = _select(db, f"{ranked} {_LATEST_FIRST} LIMIT 1", *league.key)
    played_here = f"FROM results WHERE {_LEAGUE} AND game IS NOT NULL"
    played, won = db.execute(f"SELECT count(*), total(won) {played_here}", league.key).fetchone()
    outcomes = db.execute(f"SELECT won {played_here} {_LATEST_FIRST}", league.key)
    streak = sum(1 for _ in takewhile(any, outcomes))
    return Standings(league, best, latest[0].id if latest else None, played, int(won), streak)


def finished_game(db: sqlite3.Connection, result_id: int | None) -> tuple[Entry, Result] | None:
    """The game with this number in the history, or else the last one played."""
    where = f"WHERE game IS NOT NULL AND id = coalesce(?, id) {_LATEST_FIRST} LIMIT 1"
    row = db.execute(f"SELECT * FROM results {where}", (result_id,)).fetchone()
    return (load_entry(db, row[1]), _result(row)) if row else None


def _select(db: sqlite3.Connection, clauses: str, *values: int) -> list[Result]:
    return [*map(_result, db.execute(f"SELECT * FROM results {clauses}", values))]


def _result(row: Any) -> Result:
    number, game, columns, rows, mines, no_guess, won, time_ms, hints, ranked = row[:10]
    player, finished, work = row[10], row[11], row[12:] if game else ()
    _check(finished, columns, rows, mines, time_ms, hints, *work)
    board, figures = _board(columns, rows, mines), Statistics(time_ms, *work) if game else None
    outcome = (bool(won), time_ms, hints, bool(ranked), str(player), finished)
    return Result._make((number, board, bool(no_guess), *outcome, figures))


def _check(finished: Any, *numbers: Any) -> None:
    """SQLite lets any column hold anything, and so a damaged file may."""
    whole = {type(finished), *map(type, numbers)} == {int}
    if not (whole and min(numbers) >= 0 and 0 <= finished < _YEAR_10000):
        raise DamagedRecordError("a stored result is damaged")
