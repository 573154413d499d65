"""A plot, as lines of spans."""

from collections.abc import Iterator, Sequence
from curses import COLOR_RED
from itertools import pairwise

from xdemineur_py.terminal.skin import Symbols
from xdemineur_py.terminal.spans import BOLD, Line, Span, Style
from xdemineur_py.ui.rows import Plot
from xdemineur_py.ui.text.wrapping import cells, padded

_TREND = Style(COLOR_RED, bold=True)


def plot_lines(plot: Plot, symbols: Symbols, width: int) -> list[Line]:
    margin = max(cells(plot.top), cells(plot.bottom)) + 1
    across = max(width - margin - 1, 1)
    grid = [[Span(" ")] * across for _ in range(plot.lines)]
    trend = [*_each_column(plot.trend, across)], Span(symbols.trend, _TREND)
    marks = [*plot.points], Span(symbols.point, BOLD)
    crowded = len(plot.points) > across // 2  # So many would bury the trend.
    for points, mark in (marks, trend) if crowded else (trend, marks):
        for x, y in points:
            height = min(max(y, 0), 1)  # A trend may run off the plot.
            grid[round((1 - height) * (plot.lines - 1))][round(x * (across - 1))] = mark
    labels = [plot.top, *[""] * (plot.lines - 2), plot.bottom]
    lines = [
        [Span(f"{' ' * (margin - 1 - cells(label))}{label} {symbols.down}"), *row]
        for label, row in zip(labels, grid, strict=True)
    ]
    axis = " " * margin + symbols.corners[2] + symbols.across * across
    ends = " " * (margin + 1) + padded(plot.left, across - cells(plot.right)) + plot.right
    return [*lines, [Span(axis)], [Span(ends)]]


def _each_column(line: Sequence[tuple[float, float]], across: int) -> Iterator[tuple[float, float]]:
    for (left, start), (right, end) in pairwise(line):
        steps = max(round((right - left) * across), 1)
        for step in range(steps + 1):
            yield left + (right - left) * step / steps, start + (end - start) * step / steps
