"""The scores and the history as lines of text, for the pages and the command line alike."""

from xdemineur_py.core.statistics import Result
from xdemineur_py.formats.text import printable
from xdemineur_py.play.wording import date, seconds
from xdemineur_py.store.history import Standings

SCORES_HEADING = "  Rank       Time  Hints  Date        Player"
NO_SCORES = "  No ranked win yet."
HISTORY_HEADING = "  Game  Date        Result        Time  Hints      3BV  3BV/s  Clicks  Eff."


def summary(standings: Standings) -> str:
    rate = f" ({standings.won / standings.played:.0%})" if standings.played else ""
    return f"Played {standings.played}, won {standings.won}{rate}, streak {standings.streak}"


def score_line(standings: Standings, rank: int) -> str:
    result = standings.best[rank - 1]
    mark = "*" if result.id == standings.latest_id else " "
    return (
        f"{mark} {rank:4} {seconds(result.time_ms):>10} {result.hints:6}"
        f"  {date(result.finished)}  {printable(result.player)}"
    ).rstrip()


def history_line(result: Result) -> str:
    line = f"{result.id:6}  {date(result.finished)}  {_outcome(result):8}"
    line += f" {seconds(result.time_ms):>9}"
    figures = result.statistics
    if not figures:
        return line.ljust(len(HISTORY_HEADING))
    work = figures.bbbv if result.won else f"{figures.bbbv_solved}/{figures.bbbv}"
    return (
        f"{line} {result.hints:6} {work:>8} {figures.bbbv_per_second:6.2f} {figures.clicks:7}"
        f" {figures.efficiency:5.0%}"
    )


def _outcome(result: Result) -> str:
    if not result.statistics:
        return "imported"
    return ("won" if result.ranked else "unranked") if result.won else "lost"
