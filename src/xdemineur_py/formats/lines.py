"""A text as numbered lines."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from xdemineur_py.formats.errors import FormatError, at_line
from xdemineur_py.formats.limits import MAX_LINES
from xdemineur_py.language import _


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return at_line(self.number)


def lines(text: str) -> Iterator[Line]:
    """The lines that hold more than spaces, however they end."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise FormatError(_("more than the limit of {limit:,} lines").format(limit=MAX_LINES))
    # DOS ended its files with Ctrl-Z, and some programs pad theirs with zeros.
    for number, line in enumerate(io.StringIO(text.rstrip("\0\x1a"), newline=None), 1):
        if line.strip(" \n"):
            yield Line(number, line.rstrip("\n"))
