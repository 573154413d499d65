"""The pointer of a replay, and the stretch that it has just come along, over the squares."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from xdemineur_py.core.record import PATH_PITCH, PathPoint
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.viewport import Viewport
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.palettes import BLACK, WHITE

_ARROW = (0, 0), (0, 14), (4, 11), (6, 16), (9, 15), (7, 10), (11, 10), (0, 0)
_ARROW_SIZE = 16
_FARTHEST = 16_000  # The protocol's coordinates are 16 bits.


def placed(path: Sequence[PathPoint], view: Viewport) -> list[tuple[int, int]]:
    """In the field window's pixels."""

    def along(value: float, scrolled: int) -> int:
        return min(max(int(value * view.pitch // PATH_PITCH) - scrolled, -_FARTHEST), _FARTHEST)

    return [(along(point.x, view.x), along(point.y, view.y)) for point in path]


def paint_path(pen: Pen, points: Sequence[tuple[int, int]]) -> None:
    style, (tip_x, tip_y) = pen.style, points[-1]
    if len(points) > 1:
        pen.line(pen.palette.paper, points, style.px(4))  # So that it shows on any square.
        pen.line(pen.palette.cursor, points, style.px(2))
    arrow = [(tip_x + style.px(x), tip_y + style.px(y)) for x, y in _ARROW]
    pen.polygon(WHITE, arrow)
    pen.line(BLACK, arrow, style.unit)


def footprint(points: Sequence[tuple[int, int]], style: Style) -> Iterator[Rect]:
    """Boxes that hold all that `paint_path` paints."""
    margin, size = style.px(3), style.px(_ARROW_SIZE)
    for start, end in pairwise(points):
        yield Rect(*start, 1, 1).joined(Rect(*end, 1, 1)).inset(-margin)
    yield Rect(*points[-1], size, size).inset(-margin)
