"""All that a front end can report. Events are values, and nothing else leaves a front end.

A `stamp` is the X server's time of the input in milliseconds, or 0 where there is none.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Stroke(Enum):
    PRESS = auto()
    MOVE = auto()
    RELEASE = auto()
    TOUCH = auto()  # A finger came down. TAP, HOLD or CANCEL follows.
    TAP = auto()
    HOLD = auto()
    CANCEL = auto()  # What was pressed or touched comes to nothing.


class Key(NamedTuple):
    name: str  # As in the table of commands.
    text: str = ""  # What it would type.
    repeated: bool = False
    stamp: int = 0


class Pointer(NamedTuple):
    """On the field, from the viewport's top left and in its units. A drag may leave it."""

    stroke: Stroke
    x: int = 0
    y: int = 0
    button: int = 0
    stamp: int = 0


class Run(NamedTuple):
    """A menu item, a button or the window manager asks for a command."""

    command: str
    stamp: int = 0


class PointAtMenu(NamedTuple):
    opened: int | None  # An index into the titles; None closes the menus.
    chosen: int | None = None  # An index into that menu's items.


class ClickControl(NamedTuple):
    """On the open page."""

    row: int
    control: int


class Scroll(NamedTuple):
    """In the viewport's units."""

    right: int
    down: int


class Seek(NamedTuple):
    share: float  # Of the replay, from 0 to 1.


class Focus(NamedTuple):
    gained: bool


class Visibility(NamedTuple):
    shown: bool  # False while iconified or suspended.


class Paste(NamedTuple):
    text: str  # Empty where the clipboard held no text, or its owner never answered.
    too_large: bool = False  # Past the limit of a file. The text is then empty.


Event: TypeAlias = (
    Key | Pointer | Run | PointAtMenu | ClickControl | Scroll | Seek | Focus | Visibility | Paste
)
