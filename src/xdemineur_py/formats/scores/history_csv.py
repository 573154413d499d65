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
    finished = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(result.finished))
    player = _FORMULA.sub("'", printable(result.player))
    facts = ["yes" if fact else "no" for fact in (result.no_guess, result.won, result.ranked)]
    row = [result.id, finished, player, *result.board, *facts, result.time_ms, result.hints]
    if (figures := result.statistics) is None:
        return row + [""] * (len(_HEADER) - len(row))
    speed, efficiency = f"{figures.bbbv_per_second:.3f}", f"{figures.efficiency:.3f}"
    return [*row, figures.bbbv, figures.bbbv_solved, speed, figures.clicks, efficiency]
