"""Quick answers about which squares touch which."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED, Position

Neighbours: TypeAlias = Callable[[Square], Sequence[Square]]

_LARGEST_TABLE = 10_000  # Squares. A table takes some 300 bytes for each.
_IS_COVERED = bytes(look >= COVERED for look in range(256))


@lru_cache(maxsize=4)
def neighbours_on(board: Board) -> Neighbours:
    """`board.neighbours`, but from a table where the field is small enough for one."""
    if board.squares > _LARGEST_TABLE:
        return board.neighbours
    return tuple(map(board.neighbours, range(board.squares))).__getitem__


def covered_mask(looks: bytes | bytearray) -> bytes:
    """One byte a square: 0 for a number, else 1."""
    return bytes(looks).translate(_IS_COVERED)


def covered_counts(position: Position) -> bytes:
    """For each number, how many covered squares it touches."""
    columns, rows, _ = position.board
    return Layout.from_mask(columns, rows, covered_mask(position.numbers)).numbers
