"""The parts of a frame that only a replay or a race has."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class Moment(Enum):
    """Each is marked by a shape as well as a colour. Where marks meet, the last here shows."""

    LONG_THOUGHT = auto()
    FORCED_GUESS = auto()
    MISTAKE = auto()  # A needless guess, a provable mine or a wrong flag.


class SeekMark(NamedTuple):
    share: float  # From 0 to 1.
    moment: Moment


class Button(NamedTuple):
    command: str
    face: str
    widest: str  # The longest face that it ever has, so that no button moves under the pointer.


class ReplayBar(NamedTuple):
    progress: float  # From 0 to 1.
    buttons: Sequence[Button]
    marks: Sequence[SeekMark] = ()


class RaceBar(NamedTuple):
    """Each side's share of the safe squares uncovered, from 0 to 1, and its name."""

    own: float
    rival: float
    own_name: str
    rival_name: str
