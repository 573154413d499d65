"""A game's record (rules, layout, moves) as rows of the database."""

import sqlite3
import zlib

from xdemineur_py.core.board import MAX_SQUARES, Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.rules import Action, Move, Rules, Start
from xdemineur_py.store.entry import Entry


class DamagedRecordError(sqlite3.DatabaseError):
    pass


def insert_game(db: sqlite3.Connection, entry: Entry) -> int:
    game = entry.game
    size, layout = game.board[:2], zlib.compress(game.layout.mask, 1)
    cursor = db.execute(
        "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*size, *game.rules[:4], entry.known, entry.no_guess, layout),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def stored_copy(db: sqlite3.Connection, entry: Entry) -> Entry | None:
    """The game with this entry's number, if that is the same game."""
    try:
        stored = None if entry.id is None else load_entry(db, entry.id)
    except DamagedRecordError:
        return None
    return stored if stored and stored.game.layout == entry.game.layout else None


def append_moves(db: sqlite3.Connection, game_id: int, entry: Entry) -> None:
    fresh = enumerate(entry.game.moves[entry.moves_stored :], entry.moves_stored)
    rows = ((game_id, number, *move) for number, move in fresh)
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)


def load_entry(db: sqlite3.Connection, game_id: int) -> Entry:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    moves = db.execute(
        "SELECT time_ms, action, square FROM moves WHERE game = ? ORDER BY number", (game_id,)
    )
    try:
        _, columns, rows, start, *switches, known, no_guess, packed = row
        mask = zlib.decompressobj().decompress(packed, MAX_SQUARES + 1)
        if len(mask) != columns * rows or mask.count(0) + mask.count(1) != len(mask):
            raise ValueError("its layout does not fit its size")
        if fault := Board(columns, rows, mask.count(1)).fault():
            raise ValueError(fault)
        game = Game.replayed(
            Layout.from_mask(columns, rows, mask),
            Rules(Start(start), *map(bool, switches)),
            (Move(int(time_ms), Action(action), square) for time_ms, action, square in moves),
        )
    except (ValueError, TypeError, OverflowError, zlib.error) as error:
        raise DamagedRecordError(f"a stored game is damaged: {error}") from error
    entry = Entry(game, known=bool(known))
    entry.no_guess, entry.id, entry.moves_stored = bool(no_guess), game_id, len(game.moves)
    return entry
