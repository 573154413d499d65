"""A press that began on the squares, until its release: it feeds the gestures of `play`."""

from collections.abc import Collection

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import COVERED
from xdemineur_py.play.app import App
from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.play.commands import When
from xdemineur_py.play.gestures import LEFT, Finger, Gesture, Mouse
from xdemineur_py.x11.protocol import Event
from xdemineur_py.x11.window import MainWindow


class FieldPointer:
    def __init__(self, app: App, window: MainWindow) -> None:
        self._app, self._window, self._session = app, window, app.session
        self._mouse = Mouse()
        self._finger: Finger | None = None
        self._touched: Square | None = None
        self._hold_at = 0

    @property
    def stale(self) -> bool:
        """Something has come between the press and its release."""
        app = self._app
        covered = app.scene.hidden or app.page is not None or app.menus.opened is not None
        return covered or app.session is not self._session

    @property
    def sunk(self) -> Collection[Square]:
        if not self._live:
            return ()
        if self._finger and self._finger.undecided and self._touched is not None:
            return [self._touched] if self._session.game.looks[self._touched] == COVERED else ()
        return self._mouse.sunk(self._session.game)

    @property
    def startled(self) -> bool:
        return self._live and self._mouse.pressing

    @property
    def due_ms(self) -> int | None:
        return self._hold_at - monotonic_ms() if self._finger and self._finger.undecided else None

    def press(self, event: Event) -> None:
        preferences, square = self._app.preferences, self._square(event)
        if preferences.touch and event.detail == LEFT:
            slop, hold_ms = self._window.view.pitch // 3, preferences.hold_ms
            self._finger = Finger(event.x, event.y, event.time, slop=slop, hold_ms=hold_ms)
            self._touched, self._hold_at = square, monotonic_ms() + hold_ms
        elif self._live:
            on_number = square is not None and self._session.game.looks[square] < COVERED
            self._perform(self._mouse.press(event.detail, square, on_number), square)

    def move(self, event: Event) -> None:
        if self._finger:
            self._window.scroll(*self._finger.move(event.x, event.y))
        self._mouse.square = self._square(event)

    def release(self, event: Event) -> None:
        self.move(event)
        if self._finger and event.detail == LEFT:
            self._perform(self._finger.release(event.time), self._touched)
            self._finger = None
        else:
            self._perform(self._mouse.release(event.detail, self._mouse.square), self._mouse.square)

    def advance(self) -> None:
        if self._finger and monotonic_ms() >= self._hold_at:
            self._perform(self._finger.hold(), self._touched)

    @property
    def _live(self) -> bool:
        """Otherwise a finger can still pan, but nothing else happens."""
        return self._app.mode is When.PLAYING and not self._session.game.state.over

    def _square(self, event: Event) -> Square | None:
        field = self._window.arrangement.field
        return self._window.view.square_at(event.x - field.x, event.y - field.y)

    def _perform(self, gesture: Gesture | None, square: Square | None) -> None:
        if gesture and square is not None and self._live:
            self._session.cursor_shown = False
            self._session.perform(gesture, square)
