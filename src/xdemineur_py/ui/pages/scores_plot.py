"""Winning times against their dates, with a line for the trend."""

from collections.abc import Sequence
from itertools import pairwise

from xdemineur_py.language import _
from xdemineur_py.ui.rows import Plot
from xdemineur_py.ui.text.figures import date

_GRID = 200, 50  # Wins that fall on one point of this grid are drawn once.
_OUTLIER = 3  # Times the median. A slower win is drawn at the top, or it would flatten the rest.
_MOST_STRETCHES = 12
_FEWEST_IN_A_STRETCH = 3


def plot(wins: Sequence[tuple[int, int]], lines: int) -> Plot:
    """From (finished, time_ms), oldest first."""
    if not wins:
        return Plot([], "", "", _("No win yet."), "", lines=lines)
    dates, times = zip(*wins, strict=True)
    first, span = dates[0], dates[-1] - dates[0]
    top_ms = (min(max(times), _OUTLIER * _median(times)) // 1000 + 1) * 1000
    across, up = _GRID

    def points(marks: Sequence[tuple[int, int]]) -> list[tuple[float, float]]:
        cells = {((at - first) * across // (span or 1), ms * up // top_ms) for at, ms in marks}
        return [(x / across if span else 0.5, min(y / up, 1)) for x, y in sorted(cells)]

    trend = [(_median(dates[part]), _median(times[part])) for part in _stretches(len(wins))]
    top, bottom = (_("{seconds} s").format(seconds=end // 1000) for end in (top_ms, 0))
    return Plot(points(wins), top, bottom, date(first), date(dates[-1]), points(trend), lines)


def _stretches(wins: int) -> list[slice]:
    """Equal runs of wins. The trend joins their medians, so it takes at least two."""
    count = min(wins // _FEWEST_IN_A_STRETCH, _MOST_STRETCHES)
    ends = [wins * number // count for number in range(count + 1)] if count > 1 else []
    return [slice(*pair) for pair in pairwise(ends)]


def _median(values: Sequence[int]) -> int:
    return sorted(values)[len(values) // 2]
