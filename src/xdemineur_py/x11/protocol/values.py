"""The numbers and shapes of the X protocol that the game uses."""

from enum import IntEnum
from typing import NamedTuple


class EventType(IntEnum):
    KEY_PRESS = 2
    KEY_RELEASE = 3
    BUTTON_PRESS = 4
    BUTTON_RELEASE = 5
    MOTION = 6
    FOCUS_IN = 9
    FOCUS_OUT = 10
    EXPOSE = 12
    DESTROY = 17
    UNMAP = 18
    MAP = 19
    CONFIGURE = 22
    PROPERTY = 28
    CLIENT_MESSAGE = 33
    MAPPING = 34


class Listen:
    KEYS = 0x1 | 0x2
    BUTTONS = 0x4 | 0x8 | 0x2000  # Presses, releases, and motion in between.
    HOVER = 0x40
    EXPOSURE = 0x8000
    STRUCTURE = 0x20000
    FOCUS = 0x200000
    PROPERTIES = 0x400000


class Held:
    """The modifiers and buttons that were down just before an event."""

    SHIFT = 0x1
    CAPS_LOCK = 0x2
    CONTROL = 0x4
    BUTTONS = 0x700
    SECOND_GROUP = 0x2000


class Event(NamedTuple):
    """Any event. The fields that its type lacks are 0."""

    type: int
    window: int
    detail: int  # A key, a button, or the relation of a change of focus.
    time: int
    state: int
    x: int
    y: int
    root_x: int
    root_y: int
    width: int
    height: int
    mode: int
    atom: int  # A property, or the protocol of a window manager's message.


class Screen(NamedTuple):
    root: int
    width: int
    height: int
    depth: int
    masks: tuple[int, int, int] | None  # Of red, green and blue, where pixels can be computed.
    black: int
    white: int


class BitmapFormat(NamedTuple):
    unit_bytes: int
    pad_bytes: int
    high_bit_first: bool
    high_byte_first: bool


STIPPLED, TILED = 2, 1  # Fill styles.
