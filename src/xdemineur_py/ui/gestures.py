"""What presses and releases mean. A square of None is off the field."""

from collections.abc import Collection
from enum import Enum, auto

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game
from xdemineur_py.core.position import COVERED, FLAG, UNFLAGGED
from xdemineur_py.core.rules import Action
from xdemineur_py.ui.events import LEFT, RIGHT


class Gesture(Enum):
    CLICK = auto()  # Uncover; on a number, chord.
    UNCOVER = auto()  # For those who have turned that chord off.
    CHORD = auto()
    MARK = auto()  # Flag, then question mark, then blank.
    TAP = auto()  # As CLICK, but it takes a flag away.
    FLAG_TAP = auto()  # As TAP, but it flags where that would uncover.
    HOLD = auto()  # Place a flag.


def action_for(gesture: Gesture, game: Game, square: Square, question_marks: bool) -> Action:
    look = game.looks[square]
    if gesture is Gesture.MARK:
        return game.next_mark(square, question_marks)
    if gesture is Gesture.HOLD or (gesture is Gesture.FLAG_TAP and look in UNFLAGGED):
        return Action.FLAG
    if gesture in (Gesture.TAP, Gesture.FLAG_TAP) and look == FLAG:
        return Action.UNMARK
    chords = gesture is Gesture.CHORD or (look < COVERED and gesture is not Gesture.UNCOVER)
    return Action.CHORD if chords else Action.UNCOVER


class Mouse:
    """A pure state machine. `left` is what the left button does alone."""

    def __init__(self, left: Gesture = Gesture.CLICK) -> None:
        self.square: Square | None = None
        self._left = left
        self._held: set[int] = set()
        self._armed: Gesture | None = None  # What the next release does.
        self._pressed_on: Square | None = None

    @property
    def pressing(self) -> bool:
        return self._armed in (self._left, Gesture.CHORD) and self.square is not None

    @property
    def idle(self) -> bool:
        return not self._held

    def press(self, button: int, square: Square | None, on_number: bool) -> Gesture | None:
        self.square = self._pressed_on = square
        self._held.add(button)
        if self._held == {LEFT}:
            self._armed = self._left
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
        if self.square is None or not (self._armed and self.pressing) or game.state.over:
            return ()
        squares = [self.square]
        if action_for(self._armed, game, self.square, False) is Action.CHORD:
            squares += game.board.neighbours(self.square)
        return [square for square in squares if game.looks[square] in UNFLAGGED]
