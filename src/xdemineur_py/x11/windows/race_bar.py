"""Two slim lanes above the field: the player's progress, and the rival's."""

from collections.abc import Iterator

from xdemineur_py.ui.bars import RaceBar
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import cells, wrapped
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape, shape

_LANE = 7


def race_shapes(race: RaceBar, style: Style, box: Rect) -> Iterator[Shape]:
    palette = style.palette
    room = min(max(cells(race.own_name), cells(race.rival_name)), box.width // style.cell // 3)
    name_box = box._replace(width=room * style.cell, height=style.line)
    left = name_box.right + style.cell
    for name, share, colour in (
        (race.own_name, race.own, palette.chosen),
        (race.rival_name, race.rival, palette.faint),
    ):
        lane = name_box.centred(0, style.px(_LANE))._replace(x=left, width=box.right - left)
        shown = "".join(wrapped([name], room, 1))
        yield widgets.label(name_box, shown, colour, palette.background, 1)
        yield _lane(lane, round(share * (lane.width - 2 * style.unit)), colour)
        name_box = name_box._replace(y=name_box.bottom)


@shape
def _lane(pen: Pen, box: Rect, length: int, colour: int, /) -> None:
    inside = box.inset(pen.style.unit)
    pen.fill(pen.palette.shadow, box)
    pen.fill(pen.palette.paper, inside)
    pen.fill(colour, inside._replace(width=length))
