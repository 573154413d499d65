"""What presses and releases mean. Pure state machines: a square of None is off the field."""

from collections.abc import Collection
from enum import Enum, auto

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game
from xdemineur_py.core.position import COVERED, UNFLAGGED
from xdemineur_py.play.clock import stamp_gap

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Gesture(Enum):
    CLICK = auto()  # Uncover; on a number, chord.
    CHORD = auto()
    MARK = auto()  # Flag, then question mark, then blank.
    TAP = auto()  # As CLICK, but it takes a flag away.
    HOLD = auto()  # Place a flag.


class Mouse:
    def __init__(self) -> None:
        self.square: Square | None = None
        self._held: set[int] = set()
        self._armed: Gesture | None = None  # What the next release does.
        self._pressed_on: Square | None = None

    @property
    def pressing(self) -> bool:
        return self._armed in (Gesture.CLICK, Gesture.CHORD) and self.square is not None

    def press(self, button: int, square: Square | None, on_number: bool) -> Gesture | None:
        self.square = self._pressed_on = square
        self._held.add(button)
        if self._held == {LEFT}:
            self._armed = Gesture.CLICK
        elif self._held != {RIGHT}:
            self._armed = Gesture.CHORD
        elif on_number:
            self._armed = Gesture.MARK  # It may yet become a chord, which counts as one click.
        elif square is not None:
            return Gesture.MARK
        return None

    def release(self, button: int, square: Square | None) -> Gesture | None:
        if button not in self._held:
            return None
        self.square = square
        self._held.remove(button)
        gesture, self._armed = self._armed, None
        strayed = gesture is Gesture.MARK and square != self._pressed_on
        return None if square is None or strayed else gesture

    def sunk(self, game: Game) -> Collection[Square]:
        if self.square is None or not self.pressing or game.state.over:
            return ()
        squares = [self.square]
        if self._armed is Gesture.CHORD or game.looks[self.square] < COVERED:
            squares += game.board.neighbours(self.square)
        return [square for square in squares if game.looks[square] in UNFLAGGED]


class Finger:
    """One touch, from its press on. It ends as a tap, a hold or a drag, and as only one."""

    def __init__(self, x: int, y: int, stamp: int, *, slop: int, hold_ms: int) -> None:
        self.undecided = True
        self._x, self._y, self._stamp = x, y, stamp
        self._slop, self._hold_ms = slop, hold_ms
        self._dragging = False

    def move(self, x: int, y: int) -> tuple[int, int]:
        """How far to scroll so that the field follows the finger."""
        right, down = self._x - x, self._y - y
        if self.undecided and max(abs(right), abs(down)) > self._slop:
            self.undecided, self._dragging = False, True
        if not self._dragging:
            return 0, 0
        self._x, self._y = x, y
        return right, down

    def hold(self) -> Gesture | None:
        """The hold time has passed."""
        return self._decide(Gesture.HOLD)

    def release(self, stamp: int) -> Gesture | None:
        # On a slow link a long press can arrive together with its release.
        held = stamp_gap(self._stamp, stamp) >= self._hold_ms
        return self._decide(Gesture.HOLD if held else Gesture.TAP)

    def _decide(self, gesture: Gesture) -> Gesture | None:
        undecided, self.undecided = self.undecided, False
        return gesture if undecided else None
