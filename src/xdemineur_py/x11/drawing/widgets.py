"""The few shapes that the panel, the menus and all dialogs are made of."""

from xdemineur_py.ui.pages.rows import Tone
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing import pictures, squares
from xdemineur_py.x11.drawing.canvas import Pen, Style
from xdemineur_py.x11.drawing.palettes import BLACK, YELLOW
from xdemineur_py.x11.drawing.pictures import Picture
from xdemineur_py.x11.drawing.surface import shape

square = shape(squares.paint_square)


def button_size(style: Style, text: str) -> tuple[int, int]:
    return style.text_width(len(text) + 2), style.line + 7 * style.text_zoom


@shape
def frame(pen: Pen, box: Rect, width: int, raised: bool, /) -> None:
    pen.bevel(box, width, raised=raised)


@shape
def label(pen: Pen, box: Rect, text: str, ink: int, paper: int, align: float = 0, /) -> None:
    pen.fill(paper, box)
    pen.text(text, ink, paper, box, align)


@shape
def toned(pen: Pen, box: Rect, text: str, tone: Tone, /) -> None:
    palette = pen.palette
    ink, paper = palette.inks(chosen=tone is Tone.MARKED)
    ink = {Tone.HEADING: palette.chosen, Tone.ERROR: palette.error}.get(tone, ink)
    pen.fill(paper, box)
    pen.text(text, ink, paper, box)


@shape
def button(pen: Pen, box: Rect, text: str, sunk: bool, focused: bool, /) -> None:
    palette, unit = pen.palette, pen.style.text_zoom
    ink, paper = palette.inks(chosen=sunk)
    pen.fill(paper, box)
    pen.text(text, ink, paper, box, align=0.5)
    pen.bevel(box, 2 * unit, raised=not sunk)
    if focused:
        pen.outline(palette.cursor, box, unit)
        pen.outline(ink, box.inset(2 * unit), unit)


@shape
def switch(pen: Pen, box: Rect, text: str, exclusive: bool, on: bool, focused: bool, /) -> None:
    """A tick box; or one of a set, which shows a dot."""
    palette, unit = pen.palette, pen.style.text_zoom
    mark = Rect(box.x + 3 * unit, box.y, 14 * unit, box.height).centred(14 * unit, 14 * unit)
    pen.fill(palette.background, box)
    pen.fill(palette.paper, mark)
    pen.bevel(mark, unit, raised=False)
    if on and exclusive:
        pen.fill(palette.ink, mark.inset(4 * unit))
    elif on:
        pen.picture(pictures.TICK, palette.ink, mark)
    left = mark.right + 4 * unit
    pen.text(text, palette.ink, palette.background, box._replace(x=left, width=box.right - left))
    if focused:
        pen.outline(palette.cursor, box, unit)


@shape
def field(pen: Pen, box: Rect, text: str, focused: bool, typed: bool, /) -> None:
    palette, unit = pen.palette, pen.style.text_zoom
    pen.fill(palette.paper, box)
    pen.bevel(box, 2 * unit, raised=False)
    line = box.centred(pen.style.text_width(len(text)), pen.style.line)._replace(x=box.x + 5 * unit)
    if focused and not typed:  # Shown as selected, since typing will replace it.
        pen.fill(palette.chosen, line)
        pen.text(text, palette.chosen_ink, palette.chosen, line)
    else:
        pen.text(text, palette.ink, palette.paper, line)
    if focused:
        pen.fill(palette.ink, line._replace(x=line.right, width=unit))
        pen.outline(palette.cursor, box, unit)


@shape
def slider(pen: Pen, box: Rect, thumb: Rect, /) -> None:
    pen.fill(pen.palette.trough, box)
    pen.fill(pen.palette.cover, thumb)
    pen.bevel(thumb, pen.style.px(2), raised=True)


@shape
def plot(pen: Pen, box: Rect, points: tuple[tuple[float, float], ...], /) -> None:
    unit = pen.style.text_zoom
    pen.fill(pen.palette.paper, box)
    pen.bevel(box, unit, raised=False)
    area, size = box.inset(5 * unit), 3 * unit
    places = ((area.x + int(x * area.width), area.bottom - int(y * area.height)) for x, y in points)
    pen.fill(pen.palette.numbers[0], *(Rect(x - unit, y - unit, size, size) for x, y in places))


@shape
def digit(pen: Pen, box: Rect, character: str, /) -> None:
    pen.stamp(pictures.SEGMENTS[character], pen.palette.counter, BLACK, box.x, box.y)


@shape
def face(pen: Pen, box: Rect, mood: Picture, sunk: bool, /) -> None:
    pen.fill(pen.palette.cover, box)
    pen.bevel(box, pen.style.px(3), raised=not sunk)
    shift = pen.style.px(1) if sunk else 0
    box = box._replace(x=box.x + shift, y=box.y + shift)
    pen.picture(pictures.DISC, YELLOW, box)
    pen.picture(mood, BLACK, box)


@shape
def flag(pen: Pen, box: Rect, /) -> None:
    pen.fill(pen.palette.background, box)
    pen.picture(pictures.PENNANT, pen.palette.flag, box)
    pen.picture(pictures.POLE, pen.palette.ink, box)
