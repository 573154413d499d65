"""What a file can hold."""

from typing import NamedTuple

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.record import GameRecord


class BoardFile(NamedTuple):
    """A layout, a position, or both."""

    board: Board
    layout: Layout | None
    looks: bytes | None = None  # They may hold more flags than there are mines.
    first: Square | None = None  # A safe square of the layout, where play begins.
    no_guess: bool = False  # As the file claims.


class ReplayFile(NamedTuple):
    record: GameRecord
    game: Game  # The record, played to its end. Still running if the player gave up.


def first_square(game: Game) -> Square | None:
    """The first safe square that the game uncovered."""
    if not game.laid:
        return None
    again = Game.replayed(game.layout, game.rules)
    for move in game.moves:
        again.apply(move)  # A flag may have kept it from uncovering.
        if move.action.uncovers and again.looks[move.square] < COVERED:
            return move.square
    return None
