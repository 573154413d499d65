"""The part of a field that is in view. Units are pixels, or whole squares with a pitch of 1."""

from typing import NamedTuple

from xdemineur_py.core.board import Board, Square


class Room(NamedTuple):
    """The most that a front end can show of a field."""

    pitch: int
    width: int
    height: int
    step: int = 1  # Following the cursor scrolls by a multiple of this, where there is room.


class Viewport(NamedTuple):
    board: Board
    pitch: int
    width: int
    height: int
    x: int = 0
    y: int = 0

    @property
    def columns(self) -> range:
        return range(self.x // self.pitch, -(-(self.x + self.width) // self.pitch))

    @property
    def rows(self) -> range:
        return range(self.y // self.pitch, -(-(self.y + self.height) // self.pitch))

    def square_at(self, x: int, y: int) -> Square | None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        return self.board.square((self.x + x) // self.pitch, (self.y + y) // self.pitch)

    def shows(self, square: Square) -> bool:
        column, row = self.board.place(square)
        return column in self.columns and row in self.rows

    def centred(self, square: Square) -> "Viewport":
        x, y = (index * self.pitch + self.pitch // 2 for index in self.board.place(square))
        return self.scrolled(x - self.width // 2 - self.x, y - self.height // 2 - self.y)

    def scrolled(self, right: int, down: int) -> "Viewport":
        x = min(self.x + right, self.board.columns * self.pitch - self.width)
        y = min(self.y + down, self.board.rows * self.pitch - self.height)
        return self._replace(x=max(x, 0), y=max(y, 0))

    def showing(self, square: Square) -> "Viewport":
        """Scrolled as little as brings the square into view, with its neighbours if they fit."""
        column, row = self.board.place(square)
        return self.scrolled(
            self._shortfall(column, self.x, self.width), self._shortfall(row, self.y, self.height)
        )

    def fitted(self, board: Board, pitch: int, width: int, height: int) -> "Viewport":
        """In at most this much room, with the same square at the top left if it can be."""
        width, height = min(width, board.columns * pitch), min(height, board.rows * pitch)
        fresh = Viewport(board, pitch, width, height)
        if board != self.board:
            return fresh
        return fresh.scrolled(self.x * pitch // self.pitch, self.y * pitch // self.pitch)

    def _shortfall(self, index: int, offset: int, length: int) -> int:
        margin = self.pitch if length >= 3 * self.pitch else 0
        near, far = index * self.pitch - margin, (index + 1) * self.pitch + margin
        return min(near - offset, max(far - offset - length, 0))
