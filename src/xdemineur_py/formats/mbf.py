"""The .mbf layout of Minesweeper X: the board, then a column and a row for each mine."""

import struct

from xdemineur_py.core.board import Board
from xdemineur_py.core.layout import Layout
from xdemineur_py.formats.errors import FormatError, require_playable
from xdemineur_py.formats.limits import require_byte_sides
from xdemineur_py.formats.text import counted

_HEADER = struct.Struct(">BBH")


def is_whole_mbf(data: bytes) -> bool:
    if len(data) < _HEADER.size:
        return False
    board = Board(*_HEADER.unpack_from(data))
    return len(data) == _length(board) and board.mines <= board.squares


def read_mbf(data: bytes) -> Layout:
    if len(data) < _HEADER.size:
        raise FormatError("the file is cut short in its header", f"byte {len(data)}")
    board = Board(*_HEADER.unpack_from(data))
    require_playable(board, "byte 0")
    _check_length(data, board)
    mask = bytearray(board.squares)
    for at in range(_HEADER.size, len(data), 2):
        column, row = data[at : at + 2]
        mine = f"mine at column {column + 1}, row {row + 1}"
        if not board.contains(column, row):
            raise FormatError(f"a {mine} is off the field of {board}", f"byte {at}")
        if mask[board.square(column, row)]:
            raise FormatError(f"a second {mine}", f"byte {at}")
        mask[board.square(column, row)] = 1
    return Layout.from_mask(board.columns, board.rows, mask)


def write_mbf(layout: Layout) -> bytes:
    board = layout.board
    require_byte_sides(board, ".mbf")
    return _HEADER.pack(*board) + b"".join(bytes(board.place(mine)) for mine in layout.mines())


def _length(board: Board) -> int:
    return _HEADER.size + 2 * board.mines


def _check_length(data: bytes, board: Board) -> None:
    length, mines = _length(board), counted(board.mines, "mine")
    if len(data) < length:
        found = (len(data) - _HEADER.size) // 2
        raise FormatError(f"the file is cut short after {found} of {mines}", f"byte {len(data)}")
    if len(data) > length:
        raise FormatError(f"the file goes on after its {mines}", f"byte {length}")
