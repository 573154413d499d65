"""The part of the minefield that is in view, in its frame."""

from xdemineur_py.language import _
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.spans import REVERSE, Span
from xdemineur_py.terminal.squares import SQUARE_WIDTH, row_of_squares
from xdemineur_py.ui.frame import Field
from xdemineur_py.ui.rect import Rect


def draw_field(canvas: Canvas, field: Field, box: Rect) -> None:
    view, board = field.viewport, field.viewport.board
    for y, row in enumerate(view.rows, box.y):
        tiles = field.tiles(row)
        for column, tile in enumerate(tiles):
            if tile.cursor and tile.odds is not None and not (tile.common or canvas.skin.palette):
                # Odds then use reverse themselves, so the terminal's own cursor helps out.
                canvas.caret = box.x + column * SQUARE_WIDTH, y
        canvas.put(box.x, y, row_of_squares(tiles, view.x, row, canvas.skin))
    below, beyond = view.rows.stop < board.rows, view.columns.stop < board.columns
    canvas.frame(box, more=(view.y > 0, below, view.x > 0, beyond))
    canvas.field = box
    if field.hidden:
        paused = _("Paused")
        canvas.centre(box.y + (box.height - 1) // 2, [Span(f" {paused} ", REVERSE)])
