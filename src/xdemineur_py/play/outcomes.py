"""What comes of sending wins to a scoreboard."""

from typing import NamedTuple, TypeAlias


class Accepted(NamedTuple):
    result_id: int
    rank: int  # Of the player.
    best: bool  # This win is the one that holds the rank.


class Refused(NamedTuple):
    result_id: int
    cause: str


class Delayed(NamedTuple):
    """The rest of the wins still wait."""

    cause: str


Outcome: TypeAlias = Accepted | Refused | Delayed
