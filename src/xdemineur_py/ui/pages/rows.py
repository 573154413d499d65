"""The few kinds of row that every page is made of."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from xdemineur_py.ui.tiles import Tile

WIDTH = 76  # No row takes more characters than this, and no page more than 21 lines.


class Tone(Enum):
    PLAIN = auto()
    HEADING = auto()
    MARKED = auto()
    ERROR = auto()


class Kind(Enum):
    BUTTON = auto()
    TAB = auto()
    CHECK = auto()
    RADIO = auto()
    FIELD = auto()
    LINK = auto()  # A line of a list.


class Text(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN


class Control(NamedTuple):
    kind: Kind
    text: str
    act: Callable[[str], object]  # Given the text, which in a field is what was typed.
    on: bool = False
    width: int = 0  # Of a field, in characters.
    tentative: bool = False  # Escape drops what was typed in the field.


class Controls(NamedTuple):
    """Side by side. A label, even a blank one, takes a column that all labels share."""

    controls: Sequence[Control]
    label: str | None = None


class Diagram(NamedTuple):
    """A small board, with lines of text beside it."""

    tiles: Sequence[Sequence[Tile]]
    caption: Sequence[str]


class Plot(NamedTuple):
    """Points from (0, 0) at the bottom left to (1, 1), and what the ends of the axes stand for."""

    points: Sequence[tuple[float, float]]
    top: str
    bottom: str
    left: str
    right: str


Row: TypeAlias = Text | Controls | Diagram | Plot


def button(
    text: str, act: Callable[[], object], kind: Kind = Kind.BUTTON, *, on: bool = False
) -> Control:
    return Control(kind, text, lambda _: act(), on)
