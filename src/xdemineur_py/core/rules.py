"""The choices that a game is played under, and the moves that it is played with."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from xdemineur_py.core.board import Square

HINT_PENALTY_MS = 10_000


class Start(StrEnum):
    CLEAR = "clear"  # The first uncover is an opening where there is room, else just safe.
    SAFE = "safe"
    OPENED = "opened"  # As CLEAR, but the game picks the square and uncovers it.


class Mode(StrEnum):
    CLASSIC = "classic"  # Every guess is left to luck.
    FAIR = "fair"  # A forced guess is always safe.
    STRICT = "strict"  # As FAIR, and a needless guess is always a mine.


class Logic(StrEnum):
    """The strongest means that it takes to clear a layout from its first opening."""

    SINGLE = "single"  # One number at a time.
    PAIRS = "pairs"  # Two numbers together.
    DEEP = "deep"  # Three or more numbers, or the total of mines.


class Rules(NamedTuple):
    start: Start = Start.CLEAR
    win_by_uncovering: bool = True
    win_by_flags: bool = True
    cap_flags: bool = True
    mode: Mode = Mode.CLASSIC


class Action(IntEnum):
    """Saved games hold these numbers: add to them, but never change one."""

    UNCOVER = 1
    CHORD = 2
    FLAG = 3
    QUESTION = 4
    UNMARK = 5
    HINT = 6  # An uncover that costs the penalty.
    GIVEN = 7  # An uncover that the game made to set up the starting position.

    @property
    def uncovers(self) -> bool:
        return self in (Action.UNCOVER, Action.HINT, Action.GIVEN)


class Move(NamedTuple):
    time_ms: int  # Played so far, without penalties.
    action: Action
    square: Square
