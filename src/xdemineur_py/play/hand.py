"""The pointer on the field, for both front ends: from presses on squares to moves."""

from collections.abc import Collection

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import COVERED
from xdemineur_py.play.app import App
from xdemineur_py.play.session import Session
from xdemineur_py.ui.gestures import Gesture, Mouse


class Hand:
    def __init__(self, app: App) -> None:
        self._app = app
        self._mouse = Mouse()
        self._session: Session | None = None  # The one on whose field a button went down.

    @property
    def in_reach(self) -> bool:
        """The game's own field is on show, with nothing in front of it."""
        app = self._app
        return app.scene is app.session and not app.page and app.menus.opened is None

    @property
    def engaged(self) -> bool:
        """A press began on the field, and no pause, menu or new game has come in between."""
        session = self._app.session
        playable = not (session.hidden or session.game.state.over)
        return self._session is session and playable and self.in_reach

    @property
    def sunk(self) -> Collection[Square]:
        return self._mouse.sunk(self._app.session.game) if self.engaged else ()

    @property
    def pressing(self) -> bool:
        return self.engaged and self._mouse.pressing

    def let_go(self) -> None:
        self._mouse, self._session = Mouse(), None

    def touch_down(self) -> None:
        """Any press on the field. On a hidden one it ends the pause, and does no more."""
        if not self.engaged:
            self.let_go()
        if self._app.scene.hidden:
            self._app.session.carry_on()
        else:
            self._session = self._app.session

    def press(self, button: int, square: Square | None) -> None:
        self.touch_down()
        if self.engaged:
            on_number = square is not None and self._app.session.game.looks[square] < COVERED
            self.perform(self._mouse.press(button, square, on_number), square)

    def move(self, square: Square | None) -> None:
        self._mouse.square = square

    def release(self, button: int, square: Square | None) -> None:
        self.perform(self._mouse.release(button, square), square)

    def perform(self, gesture: Gesture | None, square: Square | None) -> None:
        if gesture and square is not None and self.engaged:
            self._app.session.cursor_shown = False
            self._app.session.perform(gesture, square)
