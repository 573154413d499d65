"""Uncovering an opening: a small one square by square, a wide one by runs along the rows.

To go by runs, a row becomes an integer with a bit a square. A few shifts then spread the opening
along all of that row's runs of zeros at once.
"""

from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, compress, count

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.position import COVERED, UNFLAGGED

_NARROWEST_FOR_RUNS = 16  # Columns. A shorter row is quicker to take square by square.
_ZERO_AS_DIGIT = bytes(b"01"[look == 0] for look in range(256))
_UNFLAGGED_AS_DIGIT = bytes(b"01"[look in UNFLAGGED] for look in range(256))
_DIGIT_AS_MASK = bytes.maketrans(b"01", b"\x00\xff")


def flood(board: Board, numbers: bytes, looks: bytearray, start: Square) -> Collection[Square]:
    """Uncover a safe square and all that opens from it, flags apart. Returns those squares."""
    # Going by runs reads whole rows, which only a wide opening repays.
    wide = 500 + board.columns // 8 if board.columns >= _NARROWEST_FOR_RUNS else board.squares
    neighbours = board.neighbours
    looks[start] = numbers[start]
    uncovered = array("i", [start])
    for square in uncovered:  # It grows as it is read.
        if not numbers[square]:
            if len(uncovered) > wide:
                for again in uncovered:
                    looks[again] = COVERED
                return _uncover_rows(board, numbers, looks, _opening(board, numbers, looks, start))
            for near in neighbours(square):
                if looks[near] in UNFLAGGED:
                    looks[near] = numbers[near]
                    uncovered.append(near)
    return uncovered


def joined(lots: Sequence[Collection[Square]]) -> Collection[Square]:
    """Several lots of squares as one, none of them copied."""
    return lots[0] if len(lots) == 1 else _Unlisted(sum(map(len, lots)), lambda: chain(*lots))


def _opening(board: Board, numbers: bytes, looks: bytearray, zero: Square) -> dict[Square, int]:
    """The bits of the squares that open from a zero, by the first square of each row."""
    columns = board.columns
    unflagged: dict[Square, int] = {}
    zeros: dict[Square, int] = {}  # Those that the opening has yet to pass through.
    opened: dict[Square, int] = {}
    pending = [(zero - zero % columns, 1 << (columns - 1 - zero % columns))]
    while pending:
        row, reached = pending.pop()
        if row not in opened:
            whole = slice(row, row + columns)
            unflagged[row] = int(looks[whole].translate(_UNFLAGGED_AS_DIGIT), 2)
            zeros[row] = int(numbers[whole].translate(_ZERO_AS_DIGIT), 2) & unflagged[row]
            opened[row] = 0
        if runs := _runs_through(reached & zeros[row], zeros[row]):
            zeros[row] ^= runs
            beside = runs << 1 | runs | runs >> 1
            reached |= beside
            if row:
                pending.append((row - columns, beside))
            if row + columns < board.squares:
                pending.append((row + columns, beside))
        opened[row] |= reached & unflagged[row]
    return opened


def _runs_through(seeds: int, ones: int) -> int:
    """Those runs of ones that hold a seed. The reach of the seeds doubles at each turn."""
    rising = falling = ones
    reach, before = 1, 0
    while seeds != before:
        before = seeds
        seeds |= seeds << reach & rising | seeds >> reach & falling
        rising &= rising << reach
        falling &= falling >> reach
        reach *= 2
    return seeds


def _uncover_rows(
    board: Board, numbers: bytes, looks: bytearray, opened: dict[Square, int]
) -> Collection[Square]:
    masks = {}
    for row, bits in opened.items():
        whole = slice(row, row + board.columns)
        masks[row] = f"{bits:0{board.columns}b}".encode().translate(_DIGIT_AS_MASK)
        old, new, mask = map(int.from_bytes, (looks[whole], numbers[whole], masks[row]))
        looks[whole] = (old ^ (old ^ new) & mask).to_bytes(board.columns)
    return _Unlisted(
        sum(map(int.bit_count, opened.values())),
        lambda: chain.from_iterable(compress(count(row), mask) for row, mask in masks.items()),
    )


class _Unlisted(Collection[Square]):
    """Squares that are named only when asked: listing a million takes longer than opening them."""

    def __init__(self, size: int, name_all: Callable[[], Iterator[Square]]) -> None:
        self._size = size
        self._name_all = name_all

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Square]:
        return self._name_all()

    def __contains__(self, square: object) -> bool:
        return any(square == named for named in self)
