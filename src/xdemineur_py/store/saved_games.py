"""Unfinished games: saving each move, resuming, and the passage into the history."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from xdemineur_py.store import history
from xdemineur_py.store.database import reading, writing
from xdemineur_py.store.entry import Entry, Fate, StoreError, TakenOverError
from xdemineur_py.store.records import (
    DamagedRecordError,
    append_moves,
    insert_game,
    load_entry,
    stored_copy,
)

RESUMABLE = 5
_SILENCE_OF_THE_DEAD = 24 * 3600  # A process on another host cannot be asked if it still lives.


class Unfinished(NamedTuple):
    id: int
    is_open: bool  # A process still holds it, perhaps from behind a dead link.
    touched: int  # Seconds since 1970.


def save(entry: Entry, patience: float) -> None:
    """Store all that is new about a game. On any error, none of it is stored."""
    rank = None
    with writing(patience) as db:
        game_id = _claim(db, entry)
        _note_progress(db, game_id, entry)
        append_moves(db, game_id, entry)
        if entry.game.state.over or entry.fate is Fate.ABANDONED:
            rank = _finish(db, game_id, entry, int(time.time()))
        elif entry.fate is Fate.LEFT:
            _abandon_surplus(db)
    entry.id, entry.moves_stored, entry.rank = game_id, len(entry.game.moves), rank
    entry.unclaimed = False


def unfinished(patience: float) -> list[Unfinished]:
    """The one played last first. This also retires the surplus that killed processes left."""
    with reading(patience) as db:
        games = _latest_first(db)
    if _surplus(games):
        with suppress(StoreError), writing(patience) as db:  # Looking needs no right to write.
            _abandon_surplus(db)
            games = _latest_first(db)
    return games


def resume(choices: Sequence[Unfinished], patience: float) -> Entry | None:
    """Take over the first of these that is sound, even from a process that still runs."""
    if not choices:
        return None
    with suppress(StoreError), writing(patience) as db:
        if entry := _first_sound(db, choices):
            owner = _this_process()
            db.execute("UPDATE unfinished SET owner = ? WHERE game = ?", (owner, entry.id))
        return entry
    with reading(patience) as db:  # The disk is full, say. The game can still be played.
        if entry := _first_sound(db, choices):
            entry.unclaimed = True
        return entry


def _first_sound(db: sqlite3.Connection, choices: Sequence[Unfinished]) -> Entry | None:
    damage, still_there = None, {game.id for game in _latest_first(db)}
    for game_id in (game.id for game in choices if game.id in still_there):
        try:
            return _load(db, game_id)
        except DamagedRecordError as error:
            damage = error  # It must not bar the way to the sound games behind it.
    if damage:
        raise damage
    return None


def _claim(db: sqlite3.Connection, entry: Entry) -> int:
    """The game's number, if this process may write to it."""
    if entry.id is not None:
        row = db.execute("SELECT owner FROM unfinished WHERE game = ?", (entry.id,)).fetchone()
        if row == (_this_process(),):
            return entry.id
        if stored := stored_copy(db, entry):
            if row and entry.unclaimed and stored.moves_stored == entry.moves_stored:
                return entry.id
            raise TakenOverError
        entry.id, entry.moves_stored = None, 0  # The file was deleted or replaced in mid-game.
    game_id = insert_game(db, entry)
    db.execute("INSERT INTO unfinished VALUES (?, ?, 0, 0, 0, 0, '')", (game_id, _this_process()))
    return game_id


def _note_progress(db: sqlite3.Connection, game_id: int, entry: Entry) -> None:
    # A game that was only looked at keeps its turn, so that Resume can go round them all.
    db.execute(
        "UPDATE unfinished SET turn = (SELECT max(turn) + 1 FROM unfinished)"
        " WHERE game = ? AND (? OR clock_ms != ?)",
        (game_id, len(entry.game.moves) > entry.moves_stored, entry.clock_ms),
    )
    owner = None if entry.fate is Fate.LEFT else _this_process()
    db.execute(
        "UPDATE unfinished SET owner = ?, touched = ?, clock_ms = ?, odds_shown = ?, player = ?"
        " WHERE game = ?",
        (owner, int(time.time()), entry.clock_ms, entry.odds_shown, entry.player, game_id),
    )


def _load(db: sqlite3.Connection, game_id: int) -> Entry:
    entry = load_entry(db, game_id)
    entry.clock_ms, entry.odds_shown, entry.player = db.execute(
        "SELECT CAST(clock_ms AS INTEGER), odds_shown != 0, CAST(player AS TEXT)"
        " FROM unfinished WHERE game = ?",
        (game_id,),
    ).fetchone()
    return entry


def _finish(db: sqlite3.Connection, game_id: int, entry: Entry, finished: int) -> int | None:
    db.execute("DELETE FROM unfinished WHERE game = ?", (game_id,))
    return history.enter(db, game_id, entry, finished)


def _latest_first(db: sqlite3.Connection) -> list[Unfinished]:
    rows = db.execute(
        "SELECT game, CAST(owner AS TEXT), CAST(touched AS INTEGER) FROM unfinished"
        " ORDER BY turn DESC"
    )
    return [Unfinished(game, _is_alive(owner, touched), touched) for game, owner, touched in rows]


def _surplus(games: list[Unfinished]) -> list[Unfinished]:
    return [game for game in games if not game.is_open][RESUMABLE:]


def _abandon_surplus(db: sqlite3.Connection) -> None:
    for game in reversed(_surplus(_latest_first(db))):
        with suppress(DamagedRecordError):
            _finish(db, game.id, _load(db, game.id), game.touched)


def _this_process() -> str:
    return f"{os.uname().nodename} {os.getpid()}"


def _is_alive(owner: str | None, touched: int) -> bool:
    if owner is None:
        return False
    host, _, pid = owner.rpartition(" ")
    if host != os.uname().nodename:
        return time.time() - touched < _SILENCE_OF_THE_DEAD
    try:
        os.kill(int(pid), 0)
    except (OSError, ValueError, OverflowError):
        return False
    return True
