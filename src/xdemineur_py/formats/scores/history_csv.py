"""The history as CSV, for a spreadsheet."""

import csv
import io
import re
import time
from collections.abc import Iterable

from xdemineur_py.core.statistics import Result
from xdemineur_py.formats.text import printable

_HEADER = (
    *("id", "finished_utc", "player", "columns", "rows", "mines", "no_guess", "won", "ranked"),
    *("time_ms", "hints", "3bv", "3bv_solved", "3bv_per_second", "clicks", "efficiency"),
    *("mode", "logic", "day", "clean"),
    *("throughput", "correctness", "estimated_ms", "zini", "no_flags", "path"),
)
# Where a spreadsheet would see a formula begin. Some start a new cell at every semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def history_csv(results: Iterable[Result]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADER)
    writer.writerows(map(_row, results))
    return text.getvalue().encode("utf-8-sig")  # Without the BOM, Excel garbles non-ASCII names.


def _row(result: Result) -> list[object]:
    """The writer leaves a cell empty for None."""
    finished = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(result.finished))
    player = _FORMULA.sub("'", printable(result.player))
    facts = map(_yes_or_no, (result.no_guess, result.won, result.ranked))
    figures = result.statistics
    return [
        *(result.id, finished, player, *result.board, *facts, result.time_ms, result.hints),
        figures and figures.bbbv,
        figures and figures.bbbv_solved,
        figures and _rounded(figures.bbbv_per_second),
        figures and figures.clicks,
        figures and _rounded(figures.efficiency),
        *(result.mode, result.logic, result.day, _yes_or_no(result.clean)),
        figures and _rounded(figures.throughput),
        figures and _rounded(figures.correctness),
        figures and figures.estimated_ms,
        result.zini,
        figures and _yes_or_no(figures.no_flags),
        figures and _rounded(figures.path),
    ]


def _yes_or_no(fact: bool | None) -> str | None:
    return None if fact is None else "yes" if fact else "no"


def _rounded(figure: float | None) -> str | None:
    return None if figure is None else f"{figure:.3f}"
