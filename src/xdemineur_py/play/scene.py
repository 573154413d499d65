"""A game as the front ends draw it, whether it is being played or watched."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game, State
from xdemineur_py.core.position import COVERED, EXPLODED, FLAG
from xdemineur_py.core.statistics import Statistics
from xdemineur_py.play.thinker import Thinker
from xdemineur_py.play.wording import figures
from xdemineur_py.ui.tiles import HIDDEN, PLAIN, SUNK, Light, Tile, percent
from xdemineur_py.ui.viewport import Viewport

if TYPE_CHECKING:
    from xdemineur_py.solver.analysis import Analysis
    from xdemineur_py.solver.verdict import Verdict


class Scene(ABC):
    def __init__(self, game: Game, wake: Callable[[], None]) -> None:
        self.game = game
        self.cursor: Square = 0
        self.cursor_shown = False
        self.odds_on = False
        self.notice = ""  # Shown until the next move.
        self._lights: dict[Square, Light] = {}
        self._wanted_in_view: Square | None = None
        self._cursor_in_view = True
        self._analyst = Thinker(wake)
        self._odds: Analysis | None = None
        self._verdict: Verdict | None = None
        self._figures = ""
        self._version = 0  # Of the position, so that a late answer is not shown on a newer one.

    @property
    @abstractmethod
    def time_ms(self) -> int:
        """What the clock shows, penalties included."""

    @property
    @abstractmethod
    def due_ms(self) -> int | None:
        """How soon the scene changes by itself."""

    @abstractmethod
    def _final_statistics(self) -> Statistics: ...

    @property
    def hidden(self) -> bool:
        return False

    @property
    def title(self) -> str:
        state = self.game.state
        ending = " (won)" if state.won else " (lost)" if state.over else ""
        return f"xdémineur {self.game.board}{' (paused)' if self.hidden else ending}"

    @property
    def message(self) -> str:
        """For the status area. A newline marks a good place to break it."""
        if self.game.state.over:  # No move will come to clear a notice, so it must hide nothing.
            return "\n".join(filter(None, (self._ending(), self._figures, self.notice)))
        if self.notice:
            return self.notice
        if not self.odds_on:
            return ""
        if not self._odds:
            return "Working out the odds..."
        kind = "Chance" if self._odds.exact else "Estimated chance"
        advice = "" if self._odds.best is None else self.game.board.place_name(self._odds.best)
        return f"{kind} of a mine, in percent." + (advice and f"\nBest to try: {advice}, marked.")

    def tiles(self, row: int, columns: range, sunk: Collection[Square] = ()) -> list[Tile]:
        if self.hidden:
            return [HIDDEN] * len(columns)
        first = self.game.board.square(columns.start, row)
        squares = range(first, first + len(columns))
        tiles = [PLAIN[look] for look in self.game.looks[first : squares.stop]]
        lights = self._lights
        if self.odds_on and self._odds:
            chances = self._odds.probabilities[first : squares.stop]
            tiles = [*map(_with_odds, tiles, chances)]
            if self._odds.best is not None and not lights:  # A hint or a verdict keeps its own.
                lights = {self._odds.best: Light.SAFE}
        for square in sunk:
            if square in squares:
                tiles[square - first] = SUNK
        for square, light in lights.items():
            if square in squares:
                tiles[square - first] = tiles[square - first]._replace(light=light)
        if self.cursor_shown and self.cursor in squares:
            tiles[self.cursor - first] = tiles[self.cursor - first]._replace(cursor=True)
        return tiles

    def steer(self, view: Viewport) -> Viewport:
        """Scroll, once, to the square that must be seen. The cursor is not left behind."""
        square, self._wanted_in_view = self._wanted_in_view, None
        if square is not None:
            is_a_leap = square != self.cursor and not view.shows(square)
            view = view.centred(square) if is_a_leap else view.showing(square)
            self.cursor = self.cursor if view.shows(self.cursor) else square
        self._cursor_in_view = view.shows(self.cursor)
        return view

    def toggle_odds(self) -> None:
        self.odds_on, self.notice = not self.odds_on, ""
        if not self.game.state.over:  # A verdict keeps its light.
            self._lights = {}

    def advance(self) -> None:
        """Catch up with time and with the solver. Call it before drawing."""
        self._analyst.deliver()
        if self.odds_on and not (self._odds or self._analyst.busy):
            from xdemineur_py.solver.analysis import analyze

            work = partial(analyze, self.game.position())
            self._analyst.ask(work, partial(self._take_odds, self._version))

    def settle(self) -> bool:
        """Do what can wait until the drawing is sent. Says whether there is more to draw."""
        if not self.game.state.over or self._figures or self._analyst.busy:
            return False
        self._figures = figures(self._final_statistics())
        if self.game.state is State.LOST:
            from xdemineur_py.solver.verdict import verdict

            work = partial(verdict, self.game.position(), self.game.fatal_square)
            self._analyst.ask(work, partial(self._take_verdict, self._version))
        return True

    def _ending(self) -> str:
        if self.game.state.won:
            return "Won."
        return self._verdict.sentence if self._verdict else "Lost."

    def _position_changed(self) -> None:
        self._version += 1
        self._odds = self._verdict = None
        self._figures = ""

    def _clear_remarks(self) -> None:
        self.notice, self._lights = "", {}

    def _take_odds(self, version: int, analysis: "Analysis") -> None:
        if version == self._version:
            self._odds = analysis

    def _take_verdict(self, version: int, verdict: "Verdict") -> None:
        if version == self._version:
            self._verdict = verdict
            if verdict.safe_square is not None:
                self._lights = {verdict.safe_square: Light.SAFE}
                self._wanted_in_view = verdict.safe_square


def _with_odds(tile: Tile, chance: float | None) -> Tile:
    if chance is None or tile.look == FLAG:
        return tile
    # After a loss, the mines that were shown give way to the odds that the player faced.
    return Tile(EXPLODED if tile.look == EXPLODED else COVERED, percent(chance))
