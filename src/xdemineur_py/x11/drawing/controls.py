"""The shapes that only dialogs have."""

from typing import TypeAlias

from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.rows import Tone
from xdemineur_py.x11.drawing import pictures, squares
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.surface import shape

Points: TypeAlias = tuple[tuple[float, float], ...]

SWITCH_INDENT = 21  # Of its text, at scale 1.

square = shape(squares.paint_square)


@shape
def toned(pen: Pen, box: Rect, text: str, tone: Tone, /) -> None:
    palette = pen.palette
    ink, paper = palette.inks(chosen=tone is Tone.MARKED)
    inks = {Tone.HEADING: palette.chosen, Tone.ERROR: palette.error, Tone.FAINT: palette.faint}
    pen.fill(paper, box)
    pen.text(text, inks.get(tone, ink), paper, box)


@shape
def switch(pen: Pen, box: Rect, text: str, exclusive: bool, on: bool, focused: bool, /) -> None:
    """A square tick box; or one of a set, which is round and shows a dot."""
    style, palette, size = pen.style, pen.palette, pen.style.px(14)
    mark = Rect(box.x + style.px(3), box.y, size, box.height).centred(size, size)
    pen.fill(palette.background, box)
    if exclusive:
        pen.disc(palette.faint, mark.inset(style.px(1)))
        pen.disc(palette.paper, mark.inset(style.px(1) + style.unit))
        if on:
            pen.disc(palette.ink, mark.inset(style.px(4)))
    else:
        pen.fill(palette.paper, mark)
        pen.outline(palette.faint, mark, style.unit)
        if on:
            pen.picture(pictures.TICK, palette.ink, mark)
    left = box.x + style.px(SWITCH_INDENT)
    pen.text(text, palette.ink, palette.background, box._replace(x=left, width=box.right - left))
    if focused:
        pen.outline(palette.cursor, box, style.unit)


@shape
def field(pen: Pen, box: Rect, text: str, focused: bool, typed: bool, /) -> None:
    style, palette = pen.style, pen.palette
    pen.fill(palette.paper, box)
    pen.bevel(box, style.px(2), raised=False)
    while style.width_of(text) > box.width - style.px(9):  # Its end is where the typing is.
        text = text[1:]
    line = box.centred(style.width_of(text), style.line)._replace(x=box.x + style.px(5))
    if focused and not typed:  # Shown as selected, since typing will replace it.
        pen.fill(palette.chosen, line)
        pen.text(text, palette.chosen_ink, palette.chosen, line)
    else:
        pen.text(text, palette.ink, palette.paper, line)
    if focused:
        pen.fill(palette.ink, line._replace(x=line.right, width=style.unit))
        pen.outline(palette.cursor, box, style.unit)


@shape
def plot(pen: Pen, box: Rect, points: Points, trend: Points, /) -> None:
    style, palette = pen.style, pen.palette
    area, size = box.inset(style.px(6)), style.px(3)

    def placed(shares: Points) -> list[tuple[int, int]]:
        clamped = ((min(max(x, 0), 1), min(max(y, 0), 1)) for x, y in shares)
        places = ((area.x + x * area.width, area.bottom - y * area.height) for x, y in clamped)
        return list(dict.fromkeys((int(x), int(y)) for x, y in places))

    pen.fill(palette.paper, box)
    rules = placed(tuple((0, quarter / 4) for quarter in range(5)))
    pen.fill(palette.cover, *(Rect(x, y, area.width, 1) for x, y in rules))
    pen.bevel(box, style.unit, raised=False)
    dots = (Rect(x - size // 2, y - size // 2, size, size) for x, y in placed(points))
    pen.fill(palette.numbers[0], *dots)
    if len(trend) > 1:
        pen.line(palette.numbers[2], placed(trend), style.px(2))
