"""Lines of text in columns, whose headings may be of any length in any script."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from xdemineur_py.ui.text.wrapping import cells, head


class Column(NamedTuple):
    heading: str
    width: int = 0  # Of its usual values. A wider one pushes the rest of its line along.
    left: bool = False


class Table:
    """To fit `room`, the columns close up, then those at the right go, and a long line is cut."""

    def __init__(self, columns: Sequence[Column], room: int | None = None) -> None:
        columns = [it._replace(width=max(it.width, cells(it.heading))) for it in columns]
        tight = room and sum(it.width + 2 for it in columns) - 2 > room
        self._gap = gap = " " if tight else "  "
        ends = accumulate(len(gap) + it.width for it in columns)
        self._columns = [
            it for it, end in zip(columns, ends, strict=True) if not room or end - len(gap) <= room
        ]
        self._room = room
        self._template = gap.join(
            f"{{:{'<' if it.left else '>'}{it.width}}}" for it in self._columns
        )
        self.heading = self.line(*(it.heading for it in columns))

    def line(self, *values: object) -> str:
        line = self._template.format(*values)
        if not line.isascii():  # The template counts characters, which may not be cells.
            line = self._gap.join(map(_fitted, self._columns, map(str, values)))
        return (head(line, self._room) if self._room else line).rstrip()


def _fitted(column: Column, text: str) -> str:
    blank = " " * (column.width - cells(text))
    return text + blank if column.left else blank + text
