"""A finger on the field, from its press to its release."""

from collections.abc import Collection

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import COVERED
from xdemineur_py.play.app import App
from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.play.hand import Hand
from xdemineur_py.ui.gestures import Finger
from xdemineur_py.x11.protocol.values import Event
from xdemineur_py.x11.windows.main import MainWindow


class Touch:
    def __init__(self, app: App, hand: Hand, window: MainWindow, press: Event) -> None:
        self._game, self._hand, self._window = app.scene.game, hand, window
        self._square = window.square_at(press.x, press.y)
        slop, hold_ms = window.view.pitch // 3, app.preferences.hold_ms
        self._finger = Finger(press.x, press.y, press.time, slop=slop, hold_ms=hold_ms)
        self._hold_at = monotonic_ms() + hold_ms
        hand.touch_down()

    @property
    def sunk(self) -> Collection[Square]:
        if self._square is None or not (self._finger.undecided and self._hand.engaged):
            return ()
        return [self._square] if self._game.looks[self._square] == COVERED else ()

    @property
    def due_ms(self) -> int | None:
        return self._hold_at - monotonic_ms() if self._finger.undecided else None

    def move(self, event: Event) -> None:
        self._window.scroll(*self._finger.move(event.x, event.y))

    def release(self, event: Event) -> None:
        self._hand.perform(self._finger.release(event.time), self._square)

    def advance(self) -> None:
        if monotonic_ms() >= self._hold_at:
            self._hand.perform(self._finger.hold(), self._square)
