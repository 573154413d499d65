"""Which games are ranked, and against which others."""

from enum import Enum, auto
from typing import NamedTuple

from xdemineur_py.core.board import EVIL, LEVELS, Board
from xdemineur_py.core.game import Game
from xdemineur_py.core.record import Facts
from xdemineur_py.core.rules import Logic, Mode


class League(NamedTuple):
    """A kind of game. Its wins are ranked against each other, and against no others."""

    board: Board
    no_guess: bool = False
    logic: Logic | None = None
    mode: Mode = Mode.CLASSIC
    daily: bool = False

    @classmethod
    def of(cls, game: Game, facts: Facts) -> "League":
        return cls(game.board, facts.no_guess, facts.logic, game.rules.mode, facts.day is not None)

    @property
    def level(self) -> str | None:
        """The name in `LEVELS`, if it is one of them."""
        if self.board == EVIL and self.logic is not Logic.DEEP:
            return None
        return next((name for name, board in LEVELS.items() if board == self.board), None)


class Unranked(Enum):
    KNOWN_LAYOUT = auto()
    ODDS_SHOWN = auto()
    INTERRUPTED = auto()
    FLAGS_TESTED = auto()  # All the flags were once placed, and the game did not end.


def unranked_because(game: Game, facts: Facts) -> Unranked | None:
    """Why a win of this game is, or would be, unranked."""
    if facts.known:
        return Unranked.KNOWN_LAYOUT
    if facts.odds_shown:
        return Unranked.ODDS_SHOWN
    if facts.interrupted:
        return Unranked.INTERRUPTED
    return Unranked.FLAGS_TESTED if game.misflagged else None


def is_ranked(game: Game, facts: Facts) -> bool:
    return game.state.won and not unranked_because(game, facts)


def is_clean(game: Game, facts: Facts) -> bool:
    """Only clean wins count as personal bests, and go to a scoreboard."""
    return is_ranked(game, facts) and not game.hints and not facts.paused
