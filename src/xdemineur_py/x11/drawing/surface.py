"""A window whose content is a list of shapes. It paints only those that are new or exposed.

Shapes do not overlap, except that a hollow one may stand around others.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Concatenate, NamedTuple, ParamSpec

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing.canvas import Canvas, Pen
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.protocol.values import X

Details = ParamSpec("Details")


class Shape(NamedTuple):
    box: Rect
    paint: Callable[..., None]
    details: tuple[Hashable, ...]
    target: Hashable = None  # What a click on it stands for.

    def aimed(self, target: Hashable) -> "Shape":
        return self._replace(target=target)


def shape(
    paint: Callable[Concatenate[Pen, Rect, Details], None],
) -> Callable[Concatenate[Rect, Details], Shape]:
    """Turns a function that paints into one that says what to paint, as a value."""

    def describe(box: Rect, /, *details: Details.args, **_: Details.kwargs) -> Shape:
        return Shape(box, paint, details)

    return describe


class Surface:
    def __init__(
        self, canvas: Canvas, parent: int, box: Rect, style: Style, listen: int = 0, **others: int
    ) -> None:
        self.exposed = False
        self._canvas, self._style = canvas, style
        self._shown: list[Shape] = []
        self._damage: Rect | None = None
        self.window = canvas.windows.create(
            parent,
            box,
            background_pixel=canvas.brushes.pixel(style.palette.background),
            event_mask=listen | X.ExposureMask,
            **others,
        )

    def expose(self, damage: Rect) -> None:
        self.exposed, self._damage = True, damage.joined(self._damage)

    def show(self, style: Style, shapes: Iterable[Shape]) -> None:
        graphics, shapes = self._canvas.graphics, list(shapes)
        old, self._shown = set(self._shown), shapes
        if style != self._style:
            background = self._canvas.brushes.pixel(style.palette.background)
            self._canvas.windows.change(self.window, background_pixel=background)
            self._style, old = style, set()
            graphics.clear(self.window, Rect(0, 0, 0x7FFF, 0x7FFF))
        if not self.exposed:
            return
        replaced = {(new.box, new.paint) for new in shapes}
        damage = [gone.box for gone in old if (gone.box, gone.paint) not in replaced]
        for box in damage:
            graphics.clear(self.window, box)
        if self._damage:
            damage.append(self._damage)
            self._damage = None
        pen = Pen(self._canvas, self.window, style)
        for new in shapes:
            if new not in old or any(map(new.box.overlaps, damage)):
                new.paint(pen, new.box, *new.details)


def target_at(shapes: Iterable[Shape], x: int, y: int) -> Hashable:
    hits = (it.target for it in shapes if it.target is not None and it.box.contains(x, y))
    return next(hits, None)
