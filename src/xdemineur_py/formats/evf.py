"""Metasweeper's .evf replay, version 3."""

import struct

from xdemineur_py import __version__
from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.rules import Action, Start
from xdemineur_py.core.statistics import Result, workload
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.limits import MAX_BUTTON_EVENTS, require_byte_sides
from xdemineur_py.formats.mouse import Click, Gesture
from xdemineur_py.formats.text import printable
from xdemineur_py.formats.translate import as_clicks

_VERSION = 3
_COMPLETED, _FAIR, _NO_FLAGS = 0x80, 0x20, 0x10
_QUESTION_MARKS_OFF = 0x80
_STANDARD, _KNOWN_LAYOUT, _ASSISTED, _FIRST_CLICK_OPENS, _NO_GUESS = 0, 1, 2, 4, 5
_PRESS_AND_RELEASE = {Gesture.LEFT: (2, 3), Gesture.RIGHT: (4, 5), Gesture.CHORD: (6, 7)}
_NO_CHECKSUM = b"\xff"
_PITCH = 16
_MAX_TIME_MS = 2**24 - 1


def says_won(data: bytes) -> bool:
    return bool(data[1] & _COMPLETED)


def write_evf(game: Game, result: Result) -> bytes:
    board = game.board
    require_byte_sides(board, ".evf")
    if result.time_ms > _MAX_TIME_MS:
        raise FormatError(f".evf holds at most {_MAX_TIME_MS // 1000:,} seconds of play")
    clicks = as_clicks(game, result.time_ms)
    if 2 * len(clicks) > MAX_BUTTON_EVENTS:
        raise FormatError(f".evf holds at most {MAX_BUTTON_EVENTS // 2:,} clicks")
    events = b"".join(_events(click, board) for click in clicks)
    return _header(game, result) + _strings(result) + _bits(game.layout) + events + _NO_CHECKSUM


def _header(game: Game, result: Result) -> bytes:
    columns, rows, mines = game.board
    summary = (
        _COMPLETED * game.state.won
        | _FAIR * (result.ranked and not game.hints)
        | _NO_FLAGS * all(move.action is not Action.FLAG for move in game.moves)
    )
    return (
        bytes([_VERSION, summary, _QUESTION_MARKS_OFF, rows, columns])
        + struct.pack(">HBHH", mines, _PITCH, _mode(game, result), workload(game.layout).bbbv)
        + result.time_ms.to_bytes(3)
    )


def _mode(game: Game, result: Result) -> int:
    if game.hints:
        return _ASSISTED
    if result.no_guess:
        return _NO_GUESS
    if result.won and not result.ranked:
        return _KNOWN_LAYOUT
    return _STANDARD if game.rules.start is Start.SAFE else _FIRST_CLICK_OPENS


def _strings(result: Result) -> bytes:
    end = result.finished * 1_000_000
    start = max(0, end - result.time_ms * 1000)
    # Program, player, competition, unique name, start, end, country, device.
    strings = [f"xdemineur {__version__}", printable(result.player), "", "", start, end, "", ""]
    return "".join(f"{string}\0" for string in strings).encode()


def _bits(layout: Layout) -> bytes:
    digits = layout.mask.translate(bytes.maketrans(b"\0\1", b"01"))
    digits += b"0" * (-len(digits) % 8)
    return int(digits, 2).to_bytes(len(digits) // 8)


def _events(click: Click, board: Board) -> bytes:
    assert click.square is not None
    x, y = (index * _PITCH + _PITCH // 2 for index in board.place(click.square))
    when_and_where = click.time_ms.to_bytes(3) + struct.pack(">HH", x, y)
    return b"".join(bytes([kind]) + when_and_where for kind in _PRESS_AND_RELEASE[click.gesture])
