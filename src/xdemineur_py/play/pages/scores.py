"""Game > Scores: the best times of a board, and its history."""

import sqlite3
from functools import partial
from textwrap import wrap
from typing import TYPE_CHECKING

from xdemineur_py.play import tables
from xdemineur_py.play.keeper import PATIENCE
from xdemineur_py.play.pages.page import Page
from xdemineur_py.play.wording import date
from xdemineur_py.store import database, history
from xdemineur_py.store.entry import StoreError
from xdemineur_py.store.history import League
from xdemineur_py.ui.pages.rows import WIDTH, Controls, Kind, Plot, Row, Text, Tone, button

if TYPE_CHECKING:
    from xdemineur_py.play.app import App

_BEST, _HISTORY = "Best times", "History"
_GAMES_A_PAGE = 8
_PLOT_GRID = 200, 50  # Wins that fall on one point of this grid are drawn once.


class ScoresPage(Page):
    title = "Scores"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        no_guess = app.session.entry.no_guess if app.session.game.laid else app.preferences.no_guess
        self._home = self._league = League(app.scene.game.board, no_guess)
        self._leagues = [self._home]
        self._tab = _BEST
        self._skip = 0

    def build(self) -> list[Row]:
        try:
            with database.reading(PATIENCE) as db:
                self._leagues = sorted({self._home, *history.leagues(db)})
                body = self._best(db) if self._tab == _BEST else self._history(db)
        except StoreError as error:
            lines = wrap(f"Cannot read the scores: {error}", WIDTH)
            return [*(Text(line, Tone.ERROR) for line in lines), Text(), self.closing_row()]
        tabs = [
            button(tab, partial(self._turn_to, tab), Kind.TAB, on=tab == self._tab)
            for tab in (_BEST, _HISTORY)
        ]
        if len(self._leagues) > 1:
            tabs += [
                button("< Board", partial(self._next_league, -1)),
                button("Board >", partial(self._next_league, 1)),
            ]
        return [Controls(tabs), *body]

    def key(self, key: str, text: str) -> bool:
        if self._tab != _HISTORY or key not in ("PageUp", "PageDown"):
            return super().key(key, text)
        self._scroll(_GAMES_A_PAGE if key == "PageDown" else -_GAMES_A_PAGE)
        self.refresh()
        return True

    def _best(self, db: sqlite3.Connection) -> list[Row]:
        standings = history.standings(db, self._league)
        lines = [
            Text(
                tables.score_line(standings, rank)[:WIDTH],
                Tone.MARKED if result.id == standings.latest_id else Tone.PLAIN,
            )
            for rank, result in enumerate(standings.best, 1)
        ] or [Text(tables.NO_SCORES)]
        return [
            Text(),
            Text(str(self._league), Tone.HEADING),
            Text(tables.summary(standings)),
            Text(),
            Text(tables.SCORES_HEADING.ljust(len(tables.HISTORY_HEADING)), Tone.HEADING),
            *lines,
            *[Text()] * (history.BEST + 1 - len(lines)),
            self.closing_row(),
        ]

    def _history(self, db: sqlite3.Connection) -> list[Row]:
        page = partial(history.recent, db, self._league, count=_GAMES_A_PAGE)
        while not (results := page(self._skip)) and self._skip:  # Turned past the end.
            self._scroll(-_GAMES_A_PAGE)
        lines: list[Row] = []
        for result in results:
            line, watch = tables.history_line(result)[:WIDTH], self.app.watch_stored
            link = button(line, partial(watch, result.id), Kind.LINK)
            lines.append(Controls([link]) if result.statistics else Text(line))
        return [
            Text(f"{self._league}: winning times. Choose a game to watch it.", Tone.HEADING),
            _plot(history.winning_times(db, self._league)),
            Text(tables.HISTORY_HEADING, Tone.HEADING),
            *lines,
            *[Text()] * (_GAMES_A_PAGE - len(lines)),
            self.closing_row(
                button("Newer", partial(self._scroll, -_GAMES_A_PAGE)),
                button("Older", partial(self._scroll, _GAMES_A_PAGE)),
            ),
        ]

    def _turn_to(self, tab: str) -> None:
        self._tab = tab

    def _next_league(self, step: int) -> None:
        index = self._leagues.index(self._league) if self._league in self._leagues else 0
        self._league, self._skip = self._leagues[(index + step) % len(self._leagues)], 0

    def _scroll(self, games: int) -> None:
        self._skip = max(self._skip + games, 0)


def _plot(wins: list[tuple[int, int]]) -> Plot:
    if not wins:
        return Plot([], "", "", "No win yet.", "")
    first, last = wins[0][0], wins[-1][0]
    slowest = max(time_ms for _, time_ms in wins) // 1000 + 1
    across, up = _PLOT_GRID
    cells = {
        ((finished - first) * across // (last - first or 1), time_ms * up // (slowest * 1000))
        for finished, time_ms in wins
    }
    points = [(x / across if last > first else 0.5, y / up) for x, y in sorted(cells)]
    return Plot(points, f"{slowest} s", "0 s", date(first), date(last))
