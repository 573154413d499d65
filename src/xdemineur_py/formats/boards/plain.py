"""The plain grid: a line for each row of a layout. It is what any other text is taken for."""

from xdemineur_py.core.position import MINE
from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.statistics import Result
from xdemineur_py.formats.boards import board
from xdemineur_py.formats.boards.grid.rows import written_rows
from xdemineur_py.formats.source import Source
from xdemineur_py.formats.values import BoardFile

_SYMBOLS = bytes(ord("*" if look == MINE else ".") for look in range(256))


def recognises(source: Source) -> bool:
    return source.is_text


def read(source: Source) -> BoardFile:
    """It may have the keys of a .board above it, so it is read as one without sections."""
    return board.read(source)


def write(record: GameRecord, result: Result) -> bytes:
    return written_rows(record.layout.numbers, _SYMBOLS, record.layout.board.columns).encode()
