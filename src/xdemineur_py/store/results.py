"""A line of the history, as a row of the database."""

import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.ranking import League, is_clean, is_ranked
from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.rules import Logic, Mode
from xdemineur_py.core.statistics import Result, Statistics, statistics
from xdemineur_py.core.zini import zini
from xdemineur_py.store.database import insert
from xdemineur_py.store.values import Best, Saved

LEAGUE_COLUMNS = "columns", "rows", "mines", "no_guess", "logic", "mode", "daily"
IN_LEAGUE = " AND ".join(f"{name} = ?" for name in LEAGUE_COLUMNS)

# For each personal best: which clean wins compete, and the order that puts the best first.
# Each order has its index in the schema.
_CONTESTS = {
    Best.TIME: ("1", "time_ms"),
    Best.SPEED: ("time_ms > 0", "1.0 * bbbv / time_ms DESC"),
    Best.EFFICIENCY: ("clicks > 0", "1.0 * bbbv / clicks DESC"),
    Best.NO_FLAG_TIME: ("no_flags", "time_ms"),
}
_YEAR_10000 = 253_402_214_400

# In the order in which `read` unpacks them: looking up names would double the time of a long list.
COLUMNS = (
    f"id, game, identity, day, won, ranked, clean, known, player, {', '.join(LEAGUE_COLUMNS)},"
    " finished, time_ms, hints, bbbv, bbbv_solved, bbbv_given, clicks, effective_clicks, zini,"
    " no_flags, path"
)


class Ending(NamedTuple):
    """What only a replay tells of a record. It is worked out before the lock is taken."""

    record: GameRecord
    game: Game
    statistics: Statistics
    zini: int | None

    @classmethod
    def of(cls, record: GameRecord) -> "Ending":
        game = record.replayed()
        return cls(record, game, statistics(game, record.path), zini(record.layout))


def league_key(league: League) -> tuple[object, ...]:
    """The values of LEAGUE_COLUMNS."""
    return (*league.board, league.no_guess, league.logic or "", league.mode, league.daily)


def add(db: sqlite3.Connection, game_id: int, ending: Ending, finished: int) -> int:
    game, facts = ending.game, ending.record.facts
    row = {
        **dict(zip(LEAGUE_COLUMNS, league_key(League.of(game, facts)), strict=True)),
        **ending.statistics._asdict(),
        "zini": ending.zini,
        "game": game_id,
        "identity": facts.identity,
        "day": facts.day,
        "known": facts.known,
        "player": facts.player,
        "won": game.state.won,
        "hints": game.hints,
        "ranked": is_ranked(game, facts),
        "clean": is_clean(game, facts),
        "finished": finished,
    }
    return insert(db, "results", row)


def enter(db: sqlite3.Connection, game_id: int, ending: Ending, finished: int) -> Saved:
    """Add a game to the history, and say how it stands there."""
    result_id = add(db, game_id, ending, finished)
    game, facts = ending.game, ending.record.facts
    if not is_ranked(game, facts):
        return Saved(result_id=result_id)
    league = League.of(game, facts)
    (rank,) = db.execute(
        f"SELECT count(*) FROM results WHERE {IN_LEAGUE} AND ranked AND time_ms <= ?",
        (*league_key(league), ending.statistics.time_ms),
    ).fetchone()
    clean = is_clean(game, facts)
    bests = frozenset(best for best in Best if clean and holder(db, league, best) == result_id)
    return Saved(rank, bests, result_id=result_id, clean=clean)


def holder(
    db: sqlite3.Connection, league: League, best: Best, but: Iterable[int] = ()
) -> int | None:
    """The number of the result that holds a personal best. A tie goes to the earlier."""
    competing, order = _CONTESTS[best]
    row = db.execute(
        f"SELECT id FROM results WHERE {IN_LEAGUE} AND clean AND {competing}"
        f" AND id NOT IN ({', '.join(map(str, but))}) ORDER BY {order}, id LIMIT 1",
        league_key(league),
    ).fetchone()
    return int(row["id"]) if row else None


def import_scores(db: sqlite3.Connection, scores: Iterable[tuple[Board, int, int, str]]) -> int:
    return db.executemany(
        "INSERT OR IGNORE INTO results (columns, rows, mines, time_ms, finished, player,"
        " no_guess, won, hints, ranked) VALUES (?, ?, ?, ?, ?, ?, 0, 1, 0, 1)",
        ((*board, *rest) for board, *rest in scores),
    ).rowcount


def read(row: Any) -> Result:
    """From COLUMNS. SQLite lets any column hold anything, so this raises ValueError on damage."""
    number, game, identity, day, won, ranked, clean, known, player = row[:9]
    board, no_guess, logic, mode, _daily = read_league(row[9:16])
    finished, time_ms, hints, bbbv, solved, given, clicks, effective, fewest = row[16:25]
    no_flags, path = row[25:]
    figures = None
    if game is None:
        check(finished, time_ms, hints)
    else:
        check(finished, time_ms, hints, bbbv, solved, clicks, given, effective or 0, fewest or 0)
        if path is not None and not (type(path) is float and 0 <= path < 1e18):
            raise ValueError
        no_flags = None if no_flags is None else bool(no_flags)
        figures = Statistics(time_ms, bbbv, solved, clicks, effective, no_flags, path, given)
    return Result(
        number, board, no_guess, bool(won), time_ms, hints, bool(ranked), str(player), finished,
        figures, logic, mode, str(day) if day else None, bool(clean), bool(known),
        str(identity or ""), fewest,
    )  # fmt: skip


@lru_cache  # A long history holds only a few, over and over.
def read_league(key: tuple[Any, ...]) -> League:
    columns, rows, mines, no_guess, logic, mode, daily = key
    check(0, columns, rows, mines)
    if not {no_guess, daily} <= {0, 1}:
        raise ValueError
    level = None if logic == "" else Logic(logic)
    return League(Board(columns, rows, mines), bool(no_guess), level, Mode(mode), bool(daily))


def check(finished: Any, *counts: Any) -> None:
    for count in counts:
        if type(count) is not int or count < 0:
            raise ValueError
    if type(finished) is not int or not 0 <= finished < _YEAR_10000:
        raise ValueError
