"""Figures as people read them."""

import time
from textwrap import wrap

from xdemineur_py.core.statistics import Statistics


def seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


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
    width = max(width, 8)
    parts = [line for paragraph in message.splitlines() for line in wrap(paragraph, width)]
    return (
        parts if len(parts) <= lines else wrap(message, width, max_lines=lines, placeholder="...")
    )
