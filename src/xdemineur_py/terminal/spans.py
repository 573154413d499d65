"""Styled text, and the cells that it takes on a screen."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

DEFAULT = -1  # The terminal's own ink or paper, dark or light.

Act: TypeAlias = Callable[[], object]


class Style(NamedTuple):
    ink: int = DEFAULT
    paper: int = DEFAULT
    bold: bool = False
    underline: bool = False
    reverse: bool = False


PLAIN = Style()
BOLD = Style(bold=True)
REVERSE = Style(reverse=True)


class Span(NamedTuple):
    text: str
    style: Style = PLAIN
    act: Act | None = None  # What a click on it does.


Line: TypeAlias = list[Span]


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_character_cells, text))


def length(line: Iterable[Span]) -> int:
    return sum(cells(span.text) for span in line)


def head(text: str, room: int) -> str:
    """As much of the start as fits. A wide character is never cut in two."""
    for index, character in enumerate(text):
        room -= cells(character)
        if room < 0:
            return text[:index]
    return text


def tail(text: str, room: int) -> str:
    return head(text[::-1], room)[::-1]


def _character_cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
