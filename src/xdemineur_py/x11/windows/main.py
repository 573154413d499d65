"""The main window: it follows the state of the app, and the size that it is given."""

from collections.abc import Collection, Hashable

from xdemineur_py.core.board import Square
from xdemineur_py.play.app import App
from xdemineur_py.play.commands import When
from xdemineur_py.store.preferences import MAX_SCALE
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.viewport import Viewport
from xdemineur_py.x11.drawing.canvas import Canvas
from xdemineur_py.x11.drawing.palettes import PALETTES, Palette
from xdemineur_py.x11.drawing.squares import PITCH
from xdemineur_py.x11.drawing.surface import Shape, Surface
from xdemineur_py.x11.protocol.values import Listen
from xdemineur_py.x11.windows import toplevel
from xdemineur_py.x11.windows.arrangement import (
    Arrangement,
    WantedSize,
    arrange,
    min_size,
    size_within,
)
from xdemineur_py.x11.windows.menus import Dropdown
from xdemineur_py.x11.windows.minefield import Minefield
from xdemineur_py.x11.windows.panel import panel_shapes
from xdemineur_py.x11.windows.placement import Placement

_LISTEN = Listen.KEYS | Listen.BUTTONS | Listen.EXPOSURE | Listen.STRUCTURE | Listen.FOCUS
_FINGER_SCALE = 2  # Squares of about 11 mm.


class MainWindow:
    def __init__(self, canvas: Canvas, app: App, placement: Placement | None) -> None:
        self._canvas, self._connection, self._app = canvas, canvas.connection, app
        self._gravity = placement.gravity if placement else None
        self._wish = self._current_wish()
        self._title = ""
        self._hovering = False
        screen = canvas.server.screen
        width, height = self._natural_size()
        x = placement.x.resolved(width, screen.width) if placement else 0
        y = placement.y.resolved(height, screen.height) if placement else 0
        self.box = Rect(x, y, width, height)  # On the screen, as last heard.
        self._view = Viewport(self._wish.board, self._wish.pitch, 0, 0)

        at = self.arrangement
        self.surface = Surface(canvas, screen.root, self.box, at.style, _LISTEN)
        self.id = self.surface.window
        self.minefield = Minefield(canvas, self.id, at.field, self.view, self._palette)
        self.dropdown = Dropdown(canvas, self.id, app.menus)
        toplevel.introduce_main(canvas, self.id)
        self._hint_size(self.box)
        self._retitle()
        canvas.server.map_window(self.id)

    @property
    def arrangement(self) -> Arrangement:
        return arrange(self._current_wish(), self._palette, self.box.width, self.box.height)

    @property
    def view(self) -> Viewport:
        """Up to date with input that has not been drawn yet, since clicks are read through it."""
        scene, at = self._app.scene, self.arrangement
        fitted = self._view.fitted(scene.game.board, at.pitch, at.field.width, at.field.height)
        self._view = scene.steer(fitted)
        return self._view

    def square_at(self, x: int, y: int) -> Square | None:
        field = self.arrangement.field
        return self.view.square_at(x - field.x, y - field.y)

    def scroll(self, right: int, down: int) -> None:
        self._view = self.view.scrolled(right, down)

    def shapes(self, pressed: Hashable = None, startled: bool = False) -> list[Shape]:
        return list(panel_shapes(self._app, self.arrangement, self.view, pressed, startled))

    def draw(self, sunk: Collection[Square], pressed: Hashable, startled: bool) -> None:
        self._follow_wish()
        at = self.arrangement
        self.minefield.place(at.field, self.view, self._palette)
        if self.surface.exposed:
            self.minefield.draw(self._app.scene, sunk)
        self.surface.show(at.style, self.shapes(pressed, startled))
        self.dropdown.draw(at.style, at.menu_bar)
        self._hear_hover(self._app.menus.opened is not None)
        self._retitle()

    @property
    def _palette(self) -> Palette:
        return PALETTES[self._app.preferences.theme]

    def _current_wish(self) -> WantedSize:
        preferences, dpi_scale = self._app.preferences, self._connection.dpi_scale
        scale = dpi_scale if isinstance(preferences.scale, str) else preferences.scale
        if preferences.touch:
            scale = min(max(scale, _FINGER_SCALE * dpi_scale), MAX_SCALE)
        pitch = int(PITCH * scale + 0.5)
        return WantedSize(self._app.scene.game.board, pitch, self._app.mode is When.WATCHING)

    def _natural_size(self) -> tuple[int, int]:
        return size_within(self._wish, self._palette, toplevel.room_on_screen(self._connection))

    def _follow_wish(self) -> None:
        """Ask for a new size. Only the server's word that it was granted changes `box`."""
        old, wish = self._wish, self._current_wish()
        if wish == old:
            return
        old_width, old_height = self._natural_size()
        self._wish = wish
        width, height = self._natural_size()
        self._hint_size(self.box._replace(width=width, height=height))
        was_natural = self.box[2:] == (old_width, old_height)
        if was_natural or (wish.board[:2], wish.pitch) != (old.board[:2], old.pitch):
            toplevel.resize(self._connection, self.id, self.box, width, height)
        elif old_height <= self.box.height < height:  # The replay's controls need room.
            toplevel.resize(self._connection, self.id, self.box, self.box.width, height)

    def _hint_size(self, box: Rect) -> None:
        width, height = min_size(self._wish, self._palette)
        least = min(width, box.width), min(height, box.height)
        toplevel.set_size_hints(self._connection, self.id, box, least, self._gravity)

    def _hear_hover(self, hovering: bool) -> None:
        """Only an open menu cares where the pointer is, so otherwise it costs no traffic."""
        if hovering != self._hovering:
            self._hovering = hovering
            mask = _LISTEN | (Listen.HOVER if hovering else 0)
            self._canvas.server.change_window(self.id, event_mask=mask)

    def _retitle(self) -> None:
        if self._title != self._app.scene.title:
            self._title = self._app.scene.title
            toplevel.set_title(self._connection, self.id, self._title)
