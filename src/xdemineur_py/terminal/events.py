"""What the characters and escape sequences from a terminal stand for."""

import curses
import re
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from xdemineur_py.ui.gestures import LEFT, MIDDLE, RIGHT


class Key(NamedTuple):
    name: str  # As in the table of commands.
    text: str = ""


class Stroke(Enum):
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()


class Button(NamedTuple):
    stroke: Stroke
    number: int | None  # Old terminals do not say which one was released.
    x: int
    y: int


class Wheel(NamedTuple):
    right: int
    down: int


class Focus(NamedTuple):
    gained: bool


Event: TypeAlias = Key | Button | Wheel | Focus

# Each key's name in terminfo, then how the common terminals end its sequence. Both are heeded,
# because TERM so often names another terminal than the one in use.
_SPECIAL_KEYS = {
    "Up": ("kcuu1", "A"),
    "Down": ("kcud1", "B"),
    "Right": ("kcuf1", "C"),
    "Left": ("kcub1", "D"),
    "Home": ("khome", "H", "1~", "7~"),
    "End": ("kend", "F", "4~", "8~"),
    "PageUp": ("kpp", "5~"),
    "PageDown": ("knp", "6~"),
    "Shift-Tab": ("kcbt", "Z"),
    "Return": ("kent", "M"),
    "F1": ("kf1", "P", "11~", "[A"),
    "F2": ("kf2", "Q", "12~", "[B"),
    "F4": ("kf4", "S", "14~", "[D"),
    "F5": ("kf5", "15~", "[E"),
    "F10": ("kf10", "21~"),
}
_BY_ENDING = {end.encode(): name for name, (_, *ends) in _SPECIAL_KEYS.items() for end in ends}
_MODIFIERS = re.compile(rb"^1;\d+(?=[A-Z])|;\d+(?=~)")
_CONTROLS = {"\r": "Return", "\n": "Return", "\t": "Tab", "\b": "Backspace", "\x7f": "Backspace"}

# A terminal tells the letter but not the key, so these layouts are known by heart.
_LAYOUTS = (
    ("йцукенгшщзфыівапролдячсмить", "QWERTYUIOPASSDFGHJKLZXCVBNM"),  # Russian and Ukrainian
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "WERTYUIOPASDFGHJKLZXCVBNM"),  # Greek
)
_LATIN = {letter: key for layout in _LAYOUTS for letter, key in zip(*layout, strict=True)}

_MOUSE_REPORT = re.compile(rb"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_OLD_MOUSE_REPORT = b"\x1b[M"  # Then three bytes, each 32 too high.
_BUTTONS = (LEFT, MIDDLE, RIGHT, None)
_SHIFT, _MOTION, _WHEEL, _EXTRA_BUTTONS = 4, 32, 64, 128


def terminfo_keys() -> dict[bytes, Key]:
    """The sequences that this kind of terminal is said to send."""
    sequences = {curses.tigetstr(code): name for name, (code, *_) in _SPECIAL_KEYS.items()}
    return {sent: Key(name) for sent, name in sequences.items() if sent and len(sent) > 1}


def character_key(character: str) -> Key:
    if character in _CONTROLS:
        return Key(_CONTROLS[character])
    if character < " ":
        return Key(f"Ctrl-{chr(ord(character) + ord('@'))}")
    if character == " ":
        return Key("Space", character)
    return Key(_LATIN.get(character.lower(), character.upper()), character)


def sequence_event(sequence: bytes) -> Event | None:
    if report := _MOUSE_REPORT.fullmatch(sequence):
        code, x, y = map(int, report.groups()[:3])
        return _mouse_event(code, x, y, released=report[4] == b"m")
    if sequence.startswith(_OLD_MOUSE_REPORT):
        code, x, y = (byte - 32 for byte in sequence[-3:])
        return _mouse_event(code, x, y, released=_BUTTONS[code % 4] is None)
    if sequence in (b"\x1b[I", b"\x1b[O"):
        return Focus(gained=sequence.endswith(b"I"))
    name = _BY_ENDING.get(_MODIFIERS.sub(b"", sequence[2:]))
    return Key(name) if name else None


def _mouse_event(code: int, x: int, y: int, *, released: bool) -> Event | None:
    if code & _EXTRA_BUTTONS:
        return None
    if code & _WHEEL:
        step, sideways = 1 if code % 2 else -1, code & _SHIFT or code % 4 > 1
        return Wheel(step, 0) if sideways else Wheel(0, step)
    stroke = Stroke.DRAG if code & _MOTION else Stroke.RELEASE if released else Stroke.PRESS
    return Button(stroke, _BUTTONS[code % 4], x - 1, y - 1)
