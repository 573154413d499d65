"""Figures as people read them."""

import time
from functools import lru_cache
from textwrap import wrap

from xdemineur_py.core.statistics import Statistics
from xdemineur_py.formats.text import counted

_CUT = "..."


def seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"


def date(epoch_seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(epoch_seconds))


def figures(statistics: Statistics) -> str:
    time_ms, bbbv, solved, clicks = statistics
    work = bbbv if solved == bbbv else f"{solved}/{bbbv}"
    return (
        f"{seconds(time_ms)} s, 3BV {work}, {statistics.bbbv_per_second:.2f}/s,"
        f" {counted(clicks, 'click')}, {statistics.efficiency:.0%} efficient"
    )


def wrapped(message: str, width: int, lines: int) -> list[str]:
    """Broken at its newlines if that fits, else run together, and cut only as a last resort."""
    width = max(width, len(_CUT))
    parts = [line for paragraph in message.splitlines() for line in _evenly(paragraph, width)]
    return parts if len(parts) <= lines else wrap(message, width, max_lines=lines, placeholder=_CUT)


@lru_cache(maxsize=4)
def _evenly(paragraph: str, width: int) -> list[str]:
    """In as few lines as can be, and with no word left alone on the last."""
    count = len(wrap(paragraph, width)) or 1
    tries = (
        wrap(paragraph, less) for less in range(len(paragraph) // count - 1, width) if less > 0
    )
    return next((lines for lines in tries if len(lines) == count), wrap(paragraph, width))
