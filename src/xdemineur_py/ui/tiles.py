"""All that a front end needs to know to draw one square."""

from enum import IntEnum
from typing import NamedTuple

from xdemineur_py.core.position import COVERED, FLAG, QUESTION, WRONG_FLAG


class Light(IntEnum):
    NONE = 0
    SAFE = 1  # A hint's square, a safe square that was missed, or the best one to try.
    PROOF = 2  # A number that a proof reads.
    MINE = 3  # A square that a proof shows to be a mine.


class Tile(NamedTuple):
    look: int
    odds: int | None = None  # Percent. Only certainty is 0 or 100.
    light: Light = Light.NONE
    cursor: bool = False


RAISED = (COVERED, FLAG, QUESTION, WRONG_FLAG)  # The looks that are drawn as covered.
PLAIN = [Tile(look) for look in range(WRONG_FLAG + 1)]
SUNK = PLAIN[0]
HIDDEN = Tile(WRONG_FLAG + 1)  # Every square of a paused game.


def percent(chance: float) -> int:
    return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)
