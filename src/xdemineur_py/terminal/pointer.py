"""What the mouse's buttons do: gestures on the field, and plain clicks on all else."""

from xdemineur_py.play.hand import Hand
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.events import Button, Stroke
from xdemineur_py.terminal.field_view import FieldView
from xdemineur_py.ui.gestures import LEFT, MIDDLE, RIGHT


class Pointer:
    def __init__(self, hand: Hand, canvas: Canvas, field: FieldView) -> None:
        self._hand = hand
        self._canvas = canvas
        self._field = field
        self._clicking = False  # The left button went down off the field.

    def handle(self, event: Button) -> None:
        square = self._field.square_at(event.x, event.y)
        if event.stroke is Stroke.DRAG:
            self._hand.move(square)
        elif event.stroke is Stroke.PRESS:
            on_field = square is not None and self._hand.in_reach
            self._clicking = not on_field and event.number == LEFT
            if on_field and event.number:
                self._hand.press(event.number, square)
            else:
                self._hand.let_go()
        elif self._clicking:
            # Acting on the press would leave the release, after Exit, for the shell to read.
            self._clicking = False
            if act := self._canvas.act_at(event.x, event.y):
                act()
        else:
            for number in [event.number] if event.number else [LEFT, MIDDLE, RIGHT]:
                self._hand.release(number, square)
