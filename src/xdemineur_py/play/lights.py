"""The ways in which a hint or a lesson points at a square."""

from enum import Enum, auto


class Light(Enum):
    NONE = auto()
    SAFE = auto()
    PROOF = auto()  # A number that a proof rests on.
    MINE = auto()
    WRONG = auto()  # A flag on a safe square.
