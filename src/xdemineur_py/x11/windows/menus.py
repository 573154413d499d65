"""The menu bar and the open menu. A menu is a child window, so it needs no grab and no focus."""

from collections.abc import Iterator
from typing import NamedTuple

from xdemineur_py.play.menus import TITLES, Menus
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.canvas import Canvas, Style
from xdemineur_py.x11.drawing.surface import Shape, Surface

_KEY_CHARACTERS = 8


class Title(NamedTuple):
    """The target of a click on the menu bar."""

    menu: int


def title_shapes(style: Style, bar: Rect, opened: int | None) -> Iterator[Shape]:
    for index, (title, box) in enumerate(zip(TITLES, _title_boxes(style, bar), strict=True)):
        ink, paper = style.palette.inks(chosen=index == opened)
        yield widgets.label(box, title, ink, paper, 0.5).aimed(Title(index))


class Dropdown:
    def __init__(self, canvas: Canvas, parent: int, menus: Menus) -> None:
        self.surface: Surface | None = None
        self._canvas, self._parent, self._menus = canvas, parent, menus
        self._box: Rect | None = None

    def item_at(self, style: Style, bar: Rect, x: int, y: int) -> int | None:
        box = self._place(style, bar)
        if box and (items := box.inset(_edge(style))).contains(x, y):
            return (y - items.y) // _item_height(style)
        return None

    def draw(self, style: Style, bar: Rect) -> None:
        box, server = self._place(style, bar), self._canvas.server
        if box != self._box:
            if self.surface:
                server.destroy_window(self.surface.window)
            self._box, self.surface = box, box and Surface(self._canvas, self._parent, box, style)
            if self.surface:
                server.map_window(self.surface.window)
        if self.surface and box:
            self.surface.show(style, self._shapes(style, box._replace(x=0, y=0)))

    def _place(self, style: Style, bar: Rect) -> Rect | None:
        if self._menus.opened is None:
            return None
        items, edges = self._menus.items, 2 * _edge(style)
        characters = max(len(item.label) for item in items) + _KEY_CHARACTERS + 2
        width = style.text_width(characters) + edges
        height = len(items) * _item_height(style) + edges
        x = min(_title_boxes(style, bar)[self._menus.opened].x, max(bar.width - width, 0))
        return Rect(x, bar.bottom, width, height)

    def _shapes(self, style: Style, box: Rect) -> Iterator[Shape]:
        yield widgets.frame(box, _edge(style), True)
        line = box.inset(_edge(style))._replace(height=_item_height(style))
        characters = line.width // style.text_width(1) - 2
        for index, item in enumerate(self._menus.items):
            key = item.keys[0] if item.keys else ""
            text = f" {item.label:{characters - len(key)}}{key}"
            place = line._replace(y=line.y + index * line.height)
            ink, paper = style.palette.inks(chosen=index == self._menus.chosen)
            yield widgets.label(place, text, ink, paper)


def _title_boxes(style: Style, bar: Rect) -> list[Rect]:
    boxes, x = [], bar.x
    for title in TITLES:
        boxes.append(bar._replace(x=x, width=style.text_width(len(title) + 2)))
        x = boxes[-1].right
    return boxes


def _edge(style: Style) -> int:
    return 2 * style.text_zoom


def _item_height(style: Style) -> int:
    return style.line + 5 * style.text_zoom
