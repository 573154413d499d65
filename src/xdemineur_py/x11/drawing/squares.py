"""How one square looks. Every state differs in shape too, so none rests on colour alone."""

from xdemineur_py.core import position
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.tiles import HIDDEN, RAISED, Light, Tile
from xdemineur_py.x11.drawing import pictures
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.palettes import Palette

PITCH = 21  # At scale 1: a square of 20 and a line of the grid.


def paint_square(pen: Pen, box: Rect, tile: Tile) -> None:
    style, palette = pen.style, pen.palette
    line = int(style.scale)
    face = Rect(box.x, box.y, box.width - line, box.height - line)
    colour = _colour(tile, palette)
    pen.fill(palette.shadow if tile == HIDDEN else palette.grid, box)
    pen.fill(colour, face)
    has_figure = tile.odds is not None and tile.odds < 100
    if has_figure:
        pen.text(str(tile.odds), palette.ink, colour, face._replace(x=face.x + line), align=0.5)
    if tile.look in RAISED and tile.odds not in (0, 100):
        pen.bevel(face, style.px(3 if tile.odds is None else 1), raised=True)
    if not has_figure:
        _paint_content(pen, face, tile)
    if tile.light is Light.SAFE:
        pen.outline(palette.ink, face, style.px(1.5) if tile.odds is None else style.px(2))
    elif tile.light is Light.PROOF:
        size = style.px(3)
        corners = [
            (x, y) for x in (face.x, face.right - size) for y in (face.y, face.bottom - size)
        ]
        pen.fill(palette.ink, *(Rect(x, y, size, size) for x, y in corners))
    if tile.cursor:
        ring = face.inset(line if tile.light is Light.SAFE else 0)
        pen.outline(palette.cursor, ring, style.px(2))
        pen.outline(palette.paper, ring.inset(style.px(2)), line)


def _colour(tile: Tile, palette: Palette) -> int:
    if tile.look == position.EXPLODED:
        return palette.blast
    if tile.light is Light.SAFE or tile.odds == 0:
        return palette.proof if tile.odds else palette.safe  # The best guess is still a guess.
    if tile.light is Light.MINE or tile.odds == 100:
        return palette.danger
    if tile.light is Light.PROOF:
        return palette.proof
    return palette.cover if tile.look in RAISED else palette.floor


def _paint_content(pen: Pen, face: Rect, tile: Tile) -> None:
    palette, look = pen.palette, tile.look
    if 0 < look < position.COVERED:
        pen.picture(pictures.NUMBERS[look - 1], palette.numbers[look - 1], face)
    elif look in (position.FLAG, position.WRONG_FLAG):
        pen.picture(pictures.PENNANT, palette.flag, face)
        pen.picture(pictures.POLE, palette.ink if look == position.FLAG else palette.faint, face)
        if look == position.WRONG_FLAG:
            pen.picture(pictures.CROSS, palette.ink, face)
    elif look in (position.MINE, position.EXPLODED):
        pen.picture(pictures.MINE, palette.ink, face)
        pen.picture(pictures.GLINT, palette.paper, face)
    elif tile.light is Light.MINE or tile.odds == 100:
        pen.picture(pictures.MINE, palette.error, face)
    elif look == position.QUESTION:
        pen.picture(pictures.QUESTION_MARK, palette.ink, face)
    elif look == position.COVERED and tile.light is Light.SAFE:
        pen.picture(pictures.TICK, palette.ink, face)
