"""What a terminal says of its mouse. Places are cells, from 0."""

import re
from typing import NamedTuple

from xdemineur_py.ui.events import LEFT, MIDDLE, RIGHT, Stroke

_REPORT = re.compile(rb"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_OLD_REPORT = b"\x1b[M"  # Then three bytes, each 32 too high.
_BUTTONS = (LEFT, MIDDLE, RIGHT, None)
_SHIFT, _MOTION, _WHEEL, _EXTRA_BUTTONS = 4, 32, 64, 128


class ButtonReport(NamedTuple):
    stroke: Stroke
    button: int | None  # Old terminals do not say which one was released.
    x: int
    y: int


class WheelReport(NamedTuple):
    right: int
    down: int


def mouse_report(sequence: bytes) -> ButtonReport | WheelReport | None:
    if found := _REPORT.fullmatch(sequence):
        code, x, y = map(int, found.groups()[:3])
        return _decoded(code, x, y, released=found[4] == b"m")
    if sequence.startswith(_OLD_REPORT):
        code, x, y = (byte - 32 for byte in sequence[-3:])
        return _decoded(code, x, y, released=not code & _WHEEL and _BUTTONS[code % 4] is None)
    return None


def _decoded(code: int, x: int, y: int, *, released: bool) -> ButtonReport | WheelReport | None:
    if code & _EXTRA_BUTTONS:
        return None
    if code & _WHEEL:
        if released:  # xterm follows each sideways notch with one.
            return None
        step, sideways = 1 if code % 2 else -1, code & _SHIFT or code % 4 > 1
        return WheelReport(step, 0) if sideways else WheelReport(0, step)
    stroke = Stroke.MOVE if code & _MOTION else Stroke.RELEASE if released else Stroke.PRESS
    return ButtonReport(stroke, _BUTTONS[code % 4], x - 1, y - 1)
