"""A game on its way to the database. Importing this does not load SQLite."""

from enum import Enum, auto
from functools import cached_property

from xdemineur_py.core.game import Game, State
from xdemineur_py.core.statistics import Statistics, statistics


class StoreError(Exception):
    """The database cannot be used. The message names the file and the cause."""


class BusyError(StoreError):
    """Another program holds the lock, so a later try may work."""


class UnreadableError(StoreError):
    """The file is damaged, or is not in a format that this version knows."""


class TakenOverError(Exception):
    """Another process has resumed this game, and it alone may write to it now."""


class Fate(Enum):
    PLAYING = auto()
    LEFT = auto()  # Unfinished and resumable.
    ABANDONED = auto()  # Enters the history as not won.


class Entry:
    """A game, with what is stored about it besides its record."""

    def __init__(self, game: Game, *, known: bool = False) -> None:
        self.game = game
        self.known = known  # The player could have seen the layout.
        self.no_guess = False
        self.odds_shown = False
        self.player = ""
        self.clock_ms = game.played_ms
        self.fate = Fate.PLAYING
        self.id: int | None = None
        self.moves_stored = 0
        self.unclaimed = False  # Resumed while nothing could be written; a save takes it over.
        self.rank: int | None = None

    @property
    def unranked_because(self) -> str | None:
        if self.known:
            return "known layout"
        if self.odds_shown:
            return "odds shown"
        if self.game.state is State.WON_BY_FLAGS and self.game.misflagged:
            return "flags were tested"
        return None

    @cached_property
    def final_statistics(self) -> Statistics:
        return statistics(self.game)
