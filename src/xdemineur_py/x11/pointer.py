"""The pointer in the main window: which part a press is for, and what it does there."""

from collections.abc import Hashable

from xdemineur_py.play.app import App
from xdemineur_py.play.commands import Command
from xdemineur_py.x11.field_pointer import FieldPointer
from xdemineur_py.x11.menus import Title
from xdemineur_py.x11.panel import Part
from xdemineur_py.x11.protocol import Event, Held
from xdemineur_py.x11.surface import Shape, target_at
from xdemineur_py.x11.window import MainWindow

_BUTTONS = (1, 2, 3)
_WHEEL = {4: (0, -1), 5: (0, 1), 6: (-1, 0), 7: (1, 0)}
_SQUARES_A_NOTCH = 2
_BARS = (Part.VERTICAL_BAR, Part.HORIZONTAL_BAR, Part.SEEK_BAR)


class Pointer:
    def __init__(self, app: App, window: MainWindow) -> None:
        self.pressed: Hashable = None  # The button that looks pushed in.
        self._app, self._window = app, window
        self._field: FieldPointer | None = None
        self._held: Shape | None = None
        self._grip = 0  # Where along its thumb a bar is held.

    @property
    def field(self) -> FieldPointer | None:
        if self._field and self._field.stale:
            self._field = None
        return self._field

    def cancel(self) -> None:
        self._field = self._held = self.pressed = None

    def press(self, event: Event, *, field_was_hidden: bool) -> None:
        app = self._app
        if event.detail in _WHEEL:
            self._turn_wheel(event)
        if event.detail not in _BUTTONS:
            return
        if not event.state & Held.BUTTONS:
            self.cancel()  # A grab elsewhere may have kept a release from us.
        if self.field:
            self.field.press(event)
        elif app.page:
            app.close_page()
        elif self._item(event) is not None:
            self.move(event)
        elif shape := self._target(event):
            self._grasp(shape, event)
        elif app.menus.opened is not None:
            app.menus.close()
        elif self._window.arrangement.field.contains(event.x, event.y):
            if app.scene.hidden:
                app.session.carry_on()
            elif not field_was_hidden:
                self._field = FieldPointer(app, self._window)
                self._field.press(event)

    def move(self, event: Event) -> None:
        menus, held = self._app.menus, self._held
        if self.field:
            self.field.move(event)
        elif menus.opened is not None:
            shape = self._target(event)
            if shape and isinstance(shape.target, Title):
                menus.open(shape.target.menu)
            menus.chosen = self._item(event)
        elif held and held.target in _BARS:
            self._slide(held, event)
        elif held:
            self.pressed = held.target if held.box.contains(event.x, event.y) else None

    def release(self, event: Event) -> None:
        if event.detail not in _BUTTONS:
            return
        if self.field:
            self.field.release(event)
            return
        self.move(event)
        app, pressed = self._app, self.pressed
        self.cancel()
        if app.menus.chosen is not None:
            app.menus.run_chosen()
        elif pressed is Part.FACE:
            app.new_game()
        elif isinstance(pressed, Command) and app.mode in pressed.when:
            app.run(pressed)

    def _target(self, event: Event) -> Shape | None:
        if self._window.arrangement.field.contains(event.x, event.y):
            return None
        return target_at(self._window.shapes(), event.x, event.y)

    def _item(self, event: Event) -> int | None:
        at = self._window.arrangement
        return self._window.dropdown.item_at(at.style, at.menu_bar, event.x, event.y)

    def _grasp(self, shape: Shape, event: Event) -> None:
        menus = self._app.menus
        if isinstance(shape.target, Title) and shape.target.menu != menus.opened:
            menus.open(shape.target.menu, chosen=None)
        elif menus.opened is not None:
            menus.close()
        else:
            self._held = shape
            if shape.target in _BARS:
                start, size, pointer = _along(shape, event)[2:]
                self._grip = pointer - start if 0 <= pointer - start < size else size // 2
            self.move(event)

    def _slide(self, bar: Shape, event: Event) -> None:
        start, length, _, size, pointer = _along(bar, event)
        share = (pointer - self._grip - start) / max(length - size, 1)
        view = self._window.view
        if bar.target is Part.VERTICAL_BAR:
            self._window.scroll(0, round(share * (view.board.rows * view.pitch - length)) - view.y)
        elif bar.target is Part.HORIZONTAL_BAR:
            self._window.scroll(
                round(share * (view.board.columns * view.pitch - length)) - view.x, 0
            )
        elif self._window.arrangement.replay_controls:
            self._app.replay.seek(share)

    def _turn_wheel(self, event: Event) -> None:
        right, down = _WHEEL[event.detail]
        only_sideways = down and not self._window.arrangement.vertical_bar
        if only_sideways or event.state & Held.SHIFT:
            right, down = down, right
        step = _SQUARES_A_NOTCH * self._window.view.pitch
        self._window.scroll(right * step, down * step)
        if self.field:
            self.field.move(event)


def _along(bar: Shape, event: Event) -> tuple[int, int, int, int, int]:
    """Along a bar: its start and length, those of its thumb, and the pointer."""
    box, thumb = bar.box, bar.details[0]
    assert isinstance(thumb, type(box))
    if bar.target is Part.VERTICAL_BAR:
        return box.y, box.height, thumb.y, thumb.height, event.y
    return box.x, box.width, thumb.x, thumb.width, event.x
