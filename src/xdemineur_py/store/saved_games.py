"""Unfinished games: saving each move, resuming, and the passage into the history."""

import os
import sqlite3
import time
from contextlib import suppress

from xdemineur_py.store import history
from xdemineur_py.store.database import reading, writing
from xdemineur_py.store.entry import Entry, Fate, TakenOverError
from xdemineur_py.store.records import (
    DamagedRecordError,
    append_moves,
    has_game,
    insert_game,
    load_entry,
)

RESUMABLE = 5
_SILENCE_OF_THE_DEAD = 24 * 3600  # A process on another host cannot be asked if it still lives.
_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM unfinished)"


def save(entry: Entry, patience: float) -> None:
    """Store all that is new about a game. On any error, none of it is stored."""
    rank = None
    with writing(patience) as db:
        game_id = _claim(db, entry)
        owner = None if entry.fate is Fate.LEFT else _this_process()
        db.execute(
            f"UPDATE unfinished SET turn = {_NEXT_TURN}, owner = ?, touched = ?, clock_ms = ?,"
            " odds_shown = ?, player = ? WHERE game = ?",
            (owner, int(time.time()), entry.clock_ms, entry.odds_shown, entry.player, game_id),
        )
        append_moves(db, game_id, entry)
        if entry.game.state.over or entry.fate is Fate.ABANDONED:
            rank = _finish(db, game_id, entry, int(time.time()))
        elif entry.fate is Fate.LEFT:
            _abandon_surplus(db)
    entry.id, entry.moves_stored, entry.rank = game_id, len(entry.game.moves), rank


def resume(patience: float, other_than: int | None = None) -> Entry | None:
    """Take over the game played last, even from a process that still runs."""
    if not count_resumable(patience):
        return None
    with writing(patience) as db:
        damage = None
        for game_id in (game for game, _, _ in _latest_first(db) if game != other_than):
            try:
                entry = _load(db, game_id)
            except DamagedRecordError as error:
                damage = error  # It must not bar the way to the sound games behind it.
                continue
            db.execute(
                f"UPDATE unfinished SET turn = {_NEXT_TURN}, owner = ? WHERE game = ?",
                (_this_process(), game_id),
            )
            return entry
        if damage:
            raise damage
    return None


def count_resumable(patience: float) -> int:
    """This also retires the surplus that killed processes had no chance to."""
    with reading(patience) as db:
        count: int = db.execute("SELECT count(*) FROM unfinished").fetchone()[0]
        surplus = _surplus(db)
    if surplus:
        with writing(patience) as db:
            count -= _abandon_surplus(db)
    return count


def latest_is_open(patience: float) -> bool:
    """Whether a process still holds the game played last, perhaps from behind a dead link."""
    with reading(patience) as db:
        return any(_is_alive(owner, touched) for _, owner, touched in _latest_first(db)[:1])


def _claim(db: sqlite3.Connection, entry: Entry) -> int:
    """The game's number, if this process may write to it."""
    if entry.id is not None:
        owned = "SELECT 1 FROM unfinished WHERE game = ? AND owner = ?"
        if db.execute(owned, (entry.id, _this_process())).fetchone():
            return entry.id
        if has_game(db, entry):
            raise TakenOverError
        entry.id, entry.moves_stored = None, 0  # The file was deleted or replaced in mid-game.
    game_id = insert_game(db, entry)
    db.execute("INSERT INTO unfinished VALUES (?, ?, 0, 0, 0, 0, '')", (game_id, _this_process()))
    return game_id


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


def _latest_first(db: sqlite3.Connection) -> list[tuple[int, str | None, int]]:
    return db.execute(
        "SELECT game, CAST(owner AS TEXT), CAST(touched AS INTEGER) FROM unfinished"
        " ORDER BY turn DESC"
    ).fetchall()


def _surplus(db: sqlite3.Connection) -> list[tuple[int, int]]:
    """The games past the latest few, not counting any that is being played."""
    rows = _latest_first(db)
    idle = [(game, touched) for game, owner, touched in rows if not _is_alive(owner, touched)]
    return idle[RESUMABLE:]


def _abandon_surplus(db: sqlite3.Connection) -> int:
    surplus = _surplus(db)
    for game_id, touched in reversed(surplus):
        with suppress(DamagedRecordError):
            _finish(db, game_id, _load(db, game_id), touched)
    return len(surplus)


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
