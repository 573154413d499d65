"""The figures that players compare, by the community's definitions."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse, pairwise
from math import hypot
from typing import NamedTuple

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.game import Game, State
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.ranking import League
from xdemineur_py.core.record import PathPoint
from xdemineur_py.core.rules import Action, Logic, Mode

_IS_UNCOVERED = bytes(look < COVERED for look in range(256))


class Workload(NamedTuple):
    openings: int
    bbbv: int  # 3BV: the openings, plus the numbers on no opening's border.
    bbbv_solved: int


class Statistics(NamedTuple):
    time_ms: int  # With penalties.
    bbbv: int
    bbbv_solved: int
    clicks: int  # All the player's moves, those that changed nothing too.
    # The next two are None for a game of an older release, until the store has replayed it.
    effective_clicks: int | None = None
    no_flags: bool | None = None
    path: float | None = None  # The pointer's travel, at PATH_PITCH. None if it was not recorded.

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv_solved * 1000 / self.time_ms if self.time_ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.bbbv_solved / self.clicks if self.clicks else 0.0

    @property
    def throughput(self) -> float | None:
        if self.effective_clicks is None:
            return None
        return self.bbbv_solved / self.effective_clicks if self.effective_clicks else 0.0

    @property
    def correctness(self) -> float | None:
        if self.effective_clicks is None:
            return None
        return self.effective_clicks / self.clicks if self.clicks else 0.0

    @property
    def estimated_ms(self) -> int | None:
        """The time of the whole game at this pace. None while nothing is solved."""
        return round(self.time_ms * self.bbbv / self.bbbv_solved) if self.bbbv_solved else None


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
    logic: Logic | None = None
    mode: Mode = Mode.CLASSIC
    day: str | None = None  # Of a daily board.
    clean: bool = False
    known: bool = False  # The player could have seen the layout.
    identity: str = ""  # Empty for an imported score.
    zini: int | None = None

    @property
    def league(self) -> League:
        return League(self.board, self.no_guess, self.logic, self.mode, self.day is not None)


def workload(layout: Layout, looks: bytes | bytearray | None = None) -> Workload:
    """How many uncovers the layout takes, and how many of those the looks show as done."""
    openings, lone_numbers = _tasks(layout)
    solved = 0
    if looks:
        solved = sum(not any(map(looks.__getitem__, zeros)) for zeros in openings)
        solved += (lone_numbers & int.from_bytes(looks.translate(_IS_UNCOVERED))).bit_count()
    return Workload(len(openings), len(openings) + lone_numbers.bit_count(), solved)


@lru_cache(maxsize=1)  # A replay asks about the same layout at every step.
def _tasks(layout: Layout) -> tuple[list[Sequence[Square]], int]:
    """The zeros of each opening, and a byte a square that is 1 for a number that borders none."""
    swept = bytearray([COVERED]) * layout.board.squares
    openings: list[Sequence[Square]] = [
        array("i", filterfalse(layout.numbers.__getitem__, opening))
        for opening in layout.openings(swept)
    ]
    safe = int.from_bytes(layout.numbers.translate(_IS_UNCOVERED))
    return openings, safe ^ int.from_bytes(swept.translate(_IS_UNCOVERED))


def statistics(game: Game, path: Sequence[PathPoint] = ()) -> Statistics:
    """Of the game so far. The path may go on past its latest move."""
    work, count = workload(game.layout, game.looks), clicks(game)
    first, wasted = len(game.moves) - count, set(game.wasted)
    useful = [move for at, move in enumerate(game.moves[first:], first) if at not in wasted]
    flagged = {move.square for move in useful if move.action is Action.FLAG}
    uncovers = sum(move.action.uncovers or move.action is Action.CHORD for move in useful)
    # Other programs count a fatal chord as effective, but not a fatal uncover.
    fatal = game.state is State.LOST and bool(useful) and useful[-1].action.uncovers
    return Statistics(
        time_ms=game.played_ms + game.penalty_ms,
        bbbv=work.bbbv,
        bbbv_solved=work.bbbv_solved,
        clicks=count,
        effective_clicks=uncovers - fatal + sum(map(game.layout.is_mine, flagged)),
        no_flags=not flagged,
        path=travel(path, game.played_ms) if path else None,
    )


def json_figures(figures: Statistics | None, zini: int | None) -> dict[str, object]:
    """The figures for speed players, under their keys in JSON."""
    return {
        "efficiency": figures and figures.efficiency,
        "throughput": figures and figures.throughput,
        "correctness": figures and figures.correctness,
        "estimated_ms": figures and figures.estimated_ms,
        "zini": zini,
        "no_flags": figures and figures.no_flags,
        "path": figures and figures.path,
    }


def travel(path: Sequence[PathPoint], until_ms: int) -> float:
    steps = (hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(path) if b.time_ms <= until_ms)
    return float(sum(steps))


def clicks(game: Game) -> int:
    """The moves since the game set up its starting position."""
    for count, move in enumerate(reversed(game.moves)):
        if move.action is Action.GIVEN:
            return count
    return len(game.moves)
