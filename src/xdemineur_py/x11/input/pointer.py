"""The pointer in the main window: which part a press is for, and what it does there."""

from collections.abc import Hashable

from xdemineur_py.play.app import App
from xdemineur_py.play.commands import Command
from xdemineur_py.play.hand import Hand
from xdemineur_py.ui.gestures import LEFT, MIDDLE, RIGHT
from xdemineur_py.x11.drawing.surface import Shape, target_at
from xdemineur_py.x11.input.scrolling import BARS, BarDrag, turn_wheel
from xdemineur_py.x11.input.touch import Touch
from xdemineur_py.x11.protocol.values import Event, Held
from xdemineur_py.x11.windows.main import MainWindow
from xdemineur_py.x11.windows.menus import Title
from xdemineur_py.x11.windows.panel import Part

_BUTTONS = (LEFT, MIDDLE, RIGHT)


class Pointer:
    def __init__(self, app: App, window: MainWindow) -> None:
        self.hand = Hand(app)
        self.touch: Touch | None = None
        self.pressed: Hashable = None  # The button that looks pushed in.
        self._app, self._window = app, window
        self._held: Shape | None = None
        self._drag: BarDrag | None = None

    def cancel(self) -> None:
        self.hand.let_go()
        self.touch = self.pressed = self._held = self._drag = None

    def press(self, event: Event, *, field_was_hidden: bool) -> None:
        app, window = self._app, self._window
        if event.detail not in _BUTTONS:
            turn_wheel(window, event)
            self.hand.move(window.square_at(event.x, event.y))
            return
        if not event.state & Held.BUTTONS:
            self.cancel()  # A grab elsewhere may have kept a release from us.
        square = window.square_at(event.x, event.y)
        if self.hand.engaged:
            self.hand.press(event.detail, square)
        elif app.page:
            app.close_page()
        elif app.menus.opened is not None:
            self._press_with_menu_open(event)
        elif square is None:
            self._grasp(event)
        elif field_was_hidden and not app.scene.hidden:
            pass  # This click brought the focus back, and that has ended the pause already.
        elif app.preferences.touch and event.detail == LEFT:
            self.touch = Touch(app, self.hand, window, event)
        else:
            self.hand.press(event.detail, square)

    def move(self, event: Event) -> None:
        menus, held = self._app.menus, self._held
        if menus.opened is not None:
            if title := self._title(event):
                menus.open(title.menu)
            menus.chosen = self._item(event)
        elif moving := self.touch or self._drag:
            moving.move(event)
        elif held:
            self.pressed = held.target if held.box.contains(event.x, event.y) else None
        else:
            self.hand.move(self._window.square_at(event.x, event.y))

    def release(self, event: Event) -> None:
        if event.detail not in _BUTTONS:
            return
        self.move(event)
        app, touch, pressed = self._app, self.touch, self.pressed
        self.touch = self.pressed = self._held = self._drag = None
        if app.menus.chosen is not None:
            app.menus.run_chosen()
        elif touch:
            touch.release(event)
        elif pressed is Part.FACE:
            app.new_game()
        elif isinstance(pressed, Command) and app.mode in pressed.when:
            app.run(pressed)
        else:
            self.hand.release(event.detail, self._window.square_at(event.x, event.y))

    def _press_with_menu_open(self, event: Event) -> None:
        menus, title = self._app.menus, self._title(event)
        if self._item(event) is not None or (title and title.menu != menus.opened):
            self.move(event)
        else:
            menus.close()

    def _grasp(self, event: Event) -> None:
        shape = target_at(self._window.shapes(), event.x, event.y)
        if not shape:
            return
        if isinstance(shape.target, Title):
            self._app.menus.open(shape.target.menu)
        elif shape.target in BARS:
            self._drag = BarDrag(self._app, self._window, shape, event)
        else:
            self._held = shape
        self.move(event)

    def _title(self, event: Event) -> Title | None:
        shape = target_at(self._window.shapes(), event.x, event.y)
        return shape.target if shape and isinstance(shape.target, Title) else None

    def _item(self, event: Event) -> int | None:
        at = self._window.arrangement
        return self._window.dropdown.item_at(at.style, at.menu_bar, event.x, event.y)
