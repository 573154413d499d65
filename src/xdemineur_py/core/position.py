"""What the player can see."""

from typing import NamedTuple

from xdemineur_py.core.board import Board

# The look of a square is one byte: 0 to 8 for an uncovered number, or one of these.
# They are plain integers because floods and the solver compare millions of them.
COVERED = 9
FLAG = 10
QUESTION = 11
MINE = 12
EXPLODED = 13
WRONG_FLAG = 14

UNFLAGGED = (COVERED, QUESTION)

_NUMBERS_ONLY = bytes(min(look, COVERED) for look in range(256))


class Position(NamedTuple):
    """All that the solver may know. It has no room for hidden mines or the player's flags."""

    board: Board
    numbers: bytes  # For each square, 0 to 8 or COVERED.

    @classmethod
    def from_looks(cls, board: Board, looks: bytes | bytearray) -> "Position":
        return cls(board, bytes(looks).translate(_NUMBERS_ONLY))


def in_play(board: Board, looks: bytes) -> bool:
    """Whether a game that looks like this is neither lost nor cleared."""
    return max(looks) < MINE and sum(map(looks.count, (FLAG, *UNFLAGGED))) > board.mines
