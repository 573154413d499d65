"""What each tab of Scores shows of a league. All this runs beside the loop, and gives values."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from xdemineur_py.core.ranking import League
from xdemineur_py.language import _
from xdemineur_py.store.history import History, damage_report, league_order
from xdemineur_py.store.store import Store
from xdemineur_py.ui.pages.scores_plot import plot
from xdemineur_py.ui.rows import WIDTH, Plot, Text, Tone
from xdemineur_py.ui.text import tables
from xdemineur_py.ui.text.wrapping import wrap

GAMES_A_PAGE = 14
_PLOT_LINES = 13


class Tab(Enum):
    TIMES = auto()
    HISTORY = auto()
    BESTS = auto()
    TREND = auto()


class Place(NamedTuple):
    """Where the reader is."""

    tab: Tab
    league: League
    skip: int = 0  # Games that are newer than the first on this page of the history.


class GameLine(NamedTuple):
    """It leads to a game that can be watched or raced."""

    text: str
    result_id: int


Line: TypeAlias = Text | Plot | GameLine


class Reading(NamedTuple):
    place: Place
    leagues: list[League]
    lines: list[Line]
    damage: str  # Of a game that was left out.


def read(store: Store, place: Place, home: League) -> Reading:
    """The league `home` is listed even if it has no games."""
    with store.history() as history:
        leagues = sorted({home, place.league, *history.leagues()}, key=league_order)
        match place.tab:
            case Tab.TIMES:
                lines = _times(history, place.league)
            case Tab.HISTORY:
                while place.skip and not history.recent(place.league, place.skip, GAMES_A_PAGE):
                    place = place._replace(skip=max(place.skip - GAMES_A_PAGE, 0))
                lines = _history(history, place)
            case Tab.BESTS:
                lines = _bests(history, place.league)
            case Tab.TREND:
                lines = _trend(history, place.league)
    damage = damage_report(min(history.damaged)) if history.damaged else ""
    return Reading(place, leagues, lines, damage)


def text_rows(text: str, tone: Tone = Tone.PLAIN) -> list[Text]:
    return [Text(line, tone) for line in wrap(text, WIDTH)]


def _times(history: History, league: League) -> list[Line]:
    standings = history.standings(league)
    lines: list[Line] = [*text_rows(tables.summary(standings)), Text()]
    heading, *rest = tables.best_times(standings, WIDTH)
    lines += [Text(heading, Tone.HEADING)] if rest else text_rows(heading)
    for result, line in zip(standings.best, rest, strict=True):
        lines.append(Text(line, Tone.MARKED if result.id == standings.latest_id else Tone.PLAIN))
    if league.daily:
        lines += [Text(), *text_rows(tables.daily_line(history.daily()))]
    return lines


def _history(history: History, place: Place) -> list[Line]:
    table = tables.HistoryTable(WIDTH, one_league=True)
    lines: list[Line] = [Text(table.heading, Tone.HEADING)]
    for result in history.recent(place.league, place.skip, GAMES_A_PAGE):
        line = table.line(result)
        lines.append(GameLine(line, result.id) if result.statistics else Text(line))
    return lines


def _bests(history: History, league: League) -> list[Line]:
    standings, daily = history.standings(league), history.daily()
    heading, *rest = tables.personal_bests(standings, WIDTH)
    lines: list[Line] = [Text(heading, Tone.HEADING)] if rest else [*text_rows(heading)]
    lines += map(GameLine, rest, (result.id for result in standings.bests.values()))
    lines.append(Text())
    for sentence in *tables.form_lines(standings), *[tables.daily_line(daily)] * bool(daily.days):
        lines += text_rows(sentence)
    return lines


def _trend(history: History, league: League) -> list[Line]:
    drawn = plot(history.winning_times(league), _PLOT_LINES)
    with_line = _("Each point is a win. The line follows the median time.")
    legend = text_rows(with_line if drawn.trend else _("Each point is a win."), Tone.FAINT)
    return [*legend, drawn._replace(lines=_PLOT_LINES + 1 - len(legend))]
