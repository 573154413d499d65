"""The mouse of the Windows programs: presses and releases in, clicks out.

The left button uncovers on its release and the right one marks on its press. The middle button
chords on its release, and left and right together chord on the release of either.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from xdemineur_py.core.board import Square
from xdemineur_py.core.rules import Rules

# Those programs neither cap the flags nor end a game on flags alone.
FOREIGN_RULES = Rules(win_by_flags=False, cap_flags=False)

_PAIR = frozenset("lr")


class Event(NamedTuple):
    time_ms: int
    kind: str  # "l", "r" or "m" for the button, then "c" for a press or "r" for a release.
    square: Square | None  # None is off the field.


class Gesture(Enum):
    LEFT = auto()
    RIGHT = auto()
    CHORD = auto()


class Click(NamedTuple):
    time_ms: int
    gesture: Gesture
    square: Square | None
    begins_chord: bool = False  # A right press that the left button then joined.


def clicks(events: Iterable[Event]) -> list[Click]:
    mouse = _Mouse()
    for event in events:
        mouse.feed(event)
    return mouse.clicks


class _Mouse:
    def __init__(self) -> None:
        self.clicks: list[Click] = []
        self._held: set[str] = set()
        self._chorded = False  # The button still down after a chord does nothing when released.
        self._opening_right: int | None = None  # Its click, if the right button went down first.

    def feed(self, event: Event) -> None:
        for kind in self._spelt_out(event.kind):
            button, pressed = kind[0], kind[1] == "c"
            gesture = self._press(button) if pressed else self._release(button)
            (self._held.add if pressed else self._held.discard)(button)
            if gesture:
                self.clicks.append(Click(event.time_ms, gesture, event.square))

    def _spelt_out(self, kind: str) -> list[str]:
        """An event as plain presses and releases."""
        if kind == "pf":  # A flag placed before the start.
            return ["rc", "rr"]
        if kind == "cc":  # Whichever of left and right is not down yet.
            return ["lc", "rc"]
        if kind in ("l", "r", "m"):  # A press or a release, whichever is due.
            return [kind + ("r" if kind in self._held else "c")]
        return [kind] if kind in ("lc", "lr", "rc", "rr", "mc", "mr") else []

    def _press(self, button: str) -> Gesture | None:
        if button == "m" or self._held & _PAIR:
            return None
        self._chorded = False
        self._opening_right = len(self.clicks) if button == "r" else None
        return Gesture.RIGHT if button == "r" else None

    def _release(self, button: str) -> Gesture | None:
        if button == "m":
            return Gesture.CHORD
        if self._held >= _PAIR:
            self._chorded = True
            if (index := self._opening_right) is not None:
                self.clicks[index] = self.clicks[index]._replace(begins_chord=True)
            return Gesture.CHORD
        return Gesture.LEFT if button == "l" and "l" in self._held and not self._chorded else None
