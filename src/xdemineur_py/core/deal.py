"""Random layouts.

A seed must give the same layout in every release, so nothing here may change the order or the
size of its draws. They come from `getrandbits` alone, the one method that Python keeps stable.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.rules import Start

Bits: TypeAlias = Callable[[int], int]  # A `random.Random(seed).getrandbits`.


def below(limit: int, bits: Bits) -> int:
    """A uniform integer from 0 to limit - 1."""
    width = limit.bit_length()
    while (drawn := bits(width)) >= limit:
        pass
    return drawn


def weighted(weights: Sequence[int], bits: Bits) -> int:
    """An index, drawn in proportion to its weight."""
    drawn, index = below(sum(weights), bits), 0
    while (drawn := drawn - weights[index]) >= 0:
        index += 1
    return index


def some_of(squares: Sequence[Square], count: int, bits: Bits) -> list[Square]:
    """So many of the squares, drawn uniformly; all of them if there are no more."""
    pool = list(squares)
    for at in range(min(count, len(pool) - 1)):
        drawn = at + below(len(pool) - at, bits)
        pool[at], pool[drawn] = pool[drawn], pool[at]
    return pool[: max(count, 0)]


def kept_clear(board: Board, first: Square, start: Start) -> Sequence[Square]:
    """The squares that the first-uncover rule keeps free of mines."""
    opening = [first, *board.neighbours(first)]
    has_room = board.mines <= board.squares - len(opening)
    return opening if has_room and start is not Start.SAFE else [first]


def lay(board: Board, first: Square, start: Start, bits: Bits) -> Layout:
    """A layout drawn uniformly from those that keep the first-uncover rule."""
    clear = kept_clear(board, first, start)
    gaps = board.squares - len(clear) - board.mines
    # Scatter the rarer of mines and gaps, so that a draw seldom hits a square twice.
    scattered, left = (1, board.mines) if board.mines <= gaps else (0, gaps)
    mask = bytearray([1 - scattered]) * board.squares
    for square in clear:
        mask[square] = scattered
    while left:
        square = below(len(mask), bits)
        if mask[square] != scattered:
            mask[square] = scattered
            left -= 1
    for square in clear:
        mask[square] = 0
    return Layout.from_mask(board.columns, board.rows, mask)


def opening_square(board: Board, bits: Bits) -> Square:
    """Where the game makes the first uncover itself: anywhere with room, else in a corner."""
    square = below(board.squares, bits)
    return square if len(kept_clear(board, square, Start.OPENED)) > 1 else 0
