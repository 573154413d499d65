"""What the mouse's buttons do: gestures on the field, and plain clicks on all else."""

from collections.abc import Collection

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import COVERED
from xdemineur_py.play.app import App
from xdemineur_py.play.gestures import LEFT, MIDDLE, RIGHT, Gesture, Mouse
from xdemineur_py.play.session import Session
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.events import Button, Stroke
from xdemineur_py.terminal.field_view import FieldView


class Pointer:
    def __init__(self, app: App, canvas: Canvas, field: FieldView) -> None:
        self._app = app
        self._canvas = canvas
        self._field = field
        self._mouse = Mouse()
        self._session: Session | None = None  # The one on whose field a button went down.
        self._clicking = False  # The left button went down anywhere else.

    @property
    def sunk(self) -> Collection[Square]:
        return self._mouse.sunk(self._app.session.game) if self._gesturing else ()

    def handle(self, event: Button) -> None:
        square = self._field.square_at(event.x, event.y)
        if event.stroke is Stroke.PRESS:
            self._press(event, square)
        elif self._clicking and event.stroke is Stroke.RELEASE:
            # Acting on the press would leave the release, after Exit, for the shell to read.
            self._clicking = False
            if act := self._canvas.act_at(event.x, event.y):
                act()
        elif self._gesturing and event.stroke is Stroke.DRAG:
            self._mouse.square = square
        elif self._gesturing:
            for number in [event.number] if event.number else [LEFT, MIDDLE, RIGHT]:
                self._perform(self._mouse.release(number, square), square)

    @property
    def _field_in_reach(self) -> bool:
        app = self._app
        return app.scene is app.session and not app.page and app.menus.opened is None

    @property
    def _gesturing(self) -> bool:
        session = self._app.session
        playable = not (session.hidden or session.game.state.over)
        return self._session is session and playable and self._field_in_reach

    def _press(self, event: Button, square: Square | None) -> None:
        session = self._app.session
        self._clicking = False
        if not self._gesturing:
            self._mouse, self._session = Mouse(), None
        if square is None or not self._field_in_reach:
            self._clicking = event.number == LEFT
            self._session = None
        elif session.hidden:
            session.carry_on()
        elif event.number:
            self._session = session
            on_number = session.game.looks[square] < COVERED
            self._perform(self._mouse.press(event.number, square, on_number), square)

    def _perform(self, gesture: Gesture | None, square: Square | None) -> None:
        if gesture and square is not None:
            self._app.session.perform(gesture, square)
