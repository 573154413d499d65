"""What a file can hold."""

from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout


class BoardFile(NamedTuple):
    """A layout, a position, or both."""

    board: Board
    layout: Layout | None
    looks: bytes | None  # They may hold more flags than there are mines.


class ReplayFile(NamedTuple):
    game: Game  # Still running if the player gave up.
    player: str
