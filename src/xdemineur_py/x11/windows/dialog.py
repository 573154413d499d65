"""The window of an open page."""

from collections.abc import Hashable

from xdemineur_py.play.pages.page import Page
from xdemineur_py.ui.gestures import LEFT
from xdemineur_py.x11.drawing.canvas import Canvas, Style
from xdemineur_py.x11.drawing.surface import Surface, target_at
from xdemineur_py.x11.protocol.values import Event, Listen
from xdemineur_py.x11.windows import toplevel
from xdemineur_py.x11.windows.main import MainWindow
from xdemineur_py.x11.windows.page_shapes import PageLayout

_NORTH_WEST = 1


class Dialog:
    def __init__(self, canvas: Canvas, page: Page, main: MainWindow) -> None:
        self.page = page
        self._canvas, self._main = canvas, main
        self._pressed: Hashable = None
        self._style, layout = self._fitted()
        over_main = main.box.centred(layout.width, layout.height)
        self._asked = toplevel.on_screen(canvas.connection, over_main)
        self.size = layout.width, layout.height  # As granted.

        server = canvas.server
        listen = Listen.KEYS | Listen.BUTTONS | Listen.STRUCTURE
        self.surface = Surface(canvas, server.screen.root, self._asked, self._style, listen)
        self.id = self.surface.window
        toplevel.introduce_dialog(canvas.connection, self.id, main.id)
        toplevel.set_title(canvas.connection, self.id, page.title)
        toplevel.set_size_hints(canvas.connection, self.id, self._asked, None, _NORTH_WEST)
        server.map_window(self.id)

    def draw(self) -> None:
        style, layout = self._fitted()
        width, height = layout.width, layout.height
        if style.scale == self._style.scale:  # It only grows, so that it does not jump about.
            width, height = max(width, self._asked.width), max(height, self._asked.height)
        self._style = style
        if (width, height) != self._asked[2:]:
            self._resize(width, height)
        self.surface.show(style, layout.shapes(*self.size))

    def press(self, event: Event) -> None:
        if event.detail == LEFT:
            self._pressed = self._spot(event)

    def release(self, event: Event) -> None:
        pressed, self._pressed = self._pressed, None
        if isinstance(pressed, tuple) and pressed == self._spot(event):
            self.page.click(pressed)

    def _spot(self, event: Event) -> Hashable:
        shape = target_at(self._fitted()[1].shapes(*self.size), event.x, event.y)
        return shape and shape.target

    def _fitted(self) -> tuple[Style, PageLayout]:
        """At the main window's size of text, or the largest below it that the screen can hold."""
        main = self._main.arrangement.style
        width, height = toplevel.room_on_screen(self._canvas.connection)
        for zoom in range(main.text_zoom, 0, -1):
            style = Style(main.palette, zoom)
            layout = PageLayout(self.page, style, self._pressed)
            if layout.width <= width and layout.height <= height:
                break
        return style, layout

    def _resize(self, width: int, height: int) -> None:
        connection, box = self._canvas.connection, self._asked._replace(width=width, height=height)
        toplevel.set_size_hints(connection, self.id, box, None, _NORTH_WEST)
        self._asked = toplevel.resize(connection, self.id, self._asked, width, height)
