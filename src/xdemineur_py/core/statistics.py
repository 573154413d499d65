"""The figures that players compare, by the community's definitions."""

from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.rules import Action


class Workload(NamedTuple):
    openings: int
    bbbv: int  # 3BV: the openings, plus the numbers on no opening's border.
    bbbv_solved: int


class Statistics(NamedTuple):
    time_ms: int  # With penalties.
    bbbv: int
    bbbv_solved: int
    clicks: int  # All the player's moves, those that changed nothing too.

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv_solved * 1000 / self.time_ms if self.time_ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.bbbv_solved / self.clicks if self.clicks else 0.0


class Result(NamedTuple):
    """A line of the history."""

    id: int
    board: Board
    no_guess: bool
    won: bool
    time_ms: int  # With penalties.
    hints: int
    ranked: bool
    player: str
    finished: int  # Seconds since 1970.
    statistics: Statistics | None  # None for an imported score, which has no layout or moves.


def workload(layout: Layout, looks: bytes | bytearray | None = None) -> Workload:
    """How many uncovers the layout takes, and how many of those the looks show as done."""
    numbers = layout.numbers
    swept = bytearray([COVERED]) * layout.board.squares
    looks = looks or bytes(swept)
    openings = solved = 0
    for opening in layout.openings(swept):
        openings += 1
        solved += not any(looks[square] for square in opening if not numbers[square])
    lone_numbers = swept.count(COVERED) - layout.board.mines
    solved += sum(looks[square] < COVERED for square in squares_with(COVERED, swept))
    return Workload(openings, openings + lone_numbers, solved)


def statistics(game: Game) -> Statistics:
    work = workload(game.layout, game.looks)
    return Statistics(game.played_ms + game.penalty_ms, work.bbbv, work.bbbv_solved, clicks(game))


def clicks(game: Game) -> int:
    """The moves since the game set up its starting position."""
    for count, move in enumerate(reversed(game.moves)):
        if move.action is Action.GIVEN:
            return count
    return len(game.moves)
