"""The position that is dearest to draw."""

from random import Random

from xdemineur_py.core.board import LEVELS
from xdemineur_py.core.deal import lay
from xdemineur_py.core.position import COVERED, FLAG, MINE
from xdemineur_py.core.rules import Start
from xdemineur_py.formats.boards.board import board_text


def late_game() -> str:
    """An expert board, solved but for its last two rows, so that few neighbours look alike."""
    board = LEVELS["hard"]
    layout = lay(board, 0, Start.CLEAR, Random(0).getrandbits)
    solved = layout.numbers[: -2 * board.columns].replace(bytes([MINE]), bytes([FLAG]))
    return board_text(layout, solved.ljust(board.squares, bytes([COVERED])), no_guess=False)
