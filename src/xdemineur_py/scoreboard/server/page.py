"""The web page."""

from collections.abc import Sequence
from datetime import date, timedelta

from flask import render_template

from xdemineur_py.language import _, pgettext
from xdemineur_py.scoreboard.fields import written_moment
from xdemineur_py.scoreboard.tables import Table


def render_page(tables: Sequence[Table], day: str, today: str) -> str:
    words = {
        "title": _("xdemineur scoreboard"),
        "daily": _("Daily boards of {day}").format(day=day),
        "earlier": _("Day before"),
        "later": _("Day after"),
        "no_daily": _("Nobody has won a board of this day."),
        "withheld": _("The replays are withheld until the day is over, at midnight UTC."),
        "lasting": _("Best times"),
        "no_lasting": _("No game has been sent yet."),
        "joining": _("To take part, play with -scoreboard and the address of this page."),
        "rank": pgettext("column", "Rank"),
        "player": pgettext("column", "Player"),
        "time": pgettext("column", "Time"),
        "date": pgettext("column", "Date"),
        "replay": pgettext("column", "Replay"),
    }
    return render_template(
        "page.html",
        words=words,
        daily=[table for table in tables if table.contest.day],
        lasting=[table for table in tables if not table.contest.day],
        earlier=_moved(day, -1) if day > date.min.isoformat() else None,
        later=_moved(day, 1) if day < today else None,
        written_moment=written_moment,
    )


def _moved(day: str, days: int) -> date:
    return date.fromisoformat(day) + timedelta(days)
