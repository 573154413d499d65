"""The minefield in its frame, and the part of it that is in view."""

from collections.abc import Collection

from xdemineur_py.core.board import Board, Square
from xdemineur_py.play.scene import Scene
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.spans import REVERSE, Span
from xdemineur_py.terminal.squares import SQUARE_WIDTH, row_of_squares
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.viewport import Viewport


class FieldView:
    def __init__(self, board: Board) -> None:
        self.box = Rect(0, 0, 0, 0)
        self._viewport = Viewport(board, 1, 0, 0)

    def place(self, scene: Scene, room: Rect) -> None:
        """In the middle of the room, and scrolled to where the scene wants to be."""
        old, columns = self._viewport, max(room.width // SQUARE_WIDTH, 1)
        view = old.fitted(scene.game.board, 1, columns, max(room.height, 1))
        if (view.width, view.height) != (old.width, old.height):
            view = view.showing(scene.cursor)
        moved = scene.steer(view)
        # By an even number of squares, so that the chessboard need not be painted again.
        right, down = _even(moved.x - view.x, view.width), _even(moved.y - view.y, view.height)
        self._viewport = view = view.scrolled(right, down)
        box = room.centred(view.width * SQUARE_WIDTH, view.height)
        self.box = box._replace(x=max(box.x, 0))

    def draw(self, canvas: Canvas, scene: Scene, sunk: Collection[Square]) -> None:
        view, box = self._viewport, self.box
        for y, row in enumerate(view.rows, box.y):
            tiles = scene.tiles(row, view.columns, sunk)
            canvas.put(box.x, y, row_of_squares(tiles, view.x, row, canvas.skin))
        below, beyond = view.rows.stop < view.board.rows, view.columns.stop < view.board.columns
        canvas.frame(box, more=(view.y > 0, below, view.x > 0, beyond))
        if scene.hidden:
            canvas.centre(box.y + (box.height - 1) // 2, [Span(" Paused ", REVERSE)])
        elif scene.cursor_shown and scene.odds_on and not canvas.skin.palette:
            # The best square is in reverse too, so the terminal's own cursor helps out.
            canvas.caret = self._second_cell(scene.cursor)

    def scroll(self, right: int, down: int) -> None:
        self._viewport = self._viewport.scrolled(right, down)

    def square_at(self, x: int, y: int) -> Square | None:
        return self._viewport.square_at((x - self.box.x) // SQUARE_WIDTH, y - self.box.y)

    def _second_cell(self, square: Square) -> tuple[int, int] | None:
        view = self._viewport
        column, row = view.board.place(square)
        cell = self.box.x + (column - view.x) * SQUARE_WIDTH + 1, self.box.y + row - view.y
        return cell if self.box.contains(*cell) else None


def _even(step: int, room: int) -> int:
    """Rounded away from zero, where the view has a square to spare for that."""
    return step + (1 if step > 0 else -1) if step % 2 and room > 3 else step
