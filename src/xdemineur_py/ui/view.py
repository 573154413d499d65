"""How the player looks at a game: the cursor, the scroll, the lights and the notice."""

import re
from collections.abc import Mapping
from enum import Enum, auto

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED, UNFLAGGED
from xdemineur_py.play.notices import Detailed, Notice
from xdemineur_py.ui.tiles import Light
from xdemineur_py.ui.viewport import Room, Viewport


class Cursor(Enum):
    UNUSED = auto()
    SHOWN = auto()
    PUT_AWAY = auto()  # By play with the pointer. The player may have forgotten where it is.


class View:
    def __init__(self, board: Board, earlier: "View | None" = None, *, keys: bool = False) -> None:
        """On a board of the same size, it carries on from the earlier one."""
        alike = earlier if earlier and earlier.viewport.board == board else None
        whole = Viewport(board, 1, board.columns, board.rows)
        self.viewport: Viewport = alike.viewport if alike else whole
        self.cursor: Square = 0
        self.cursor_state: Cursor = Cursor.SHOWN if keys else Cursor.UNUSED
        if earlier and (alike or earlier.cursor_state is Cursor.PUT_AWAY):
            self.cursor_state = earlier.cursor_state
        self.lights: Mapping[Square, Light] = {}
        self.notices: tuple[Notice | Detailed, ...] = ()  # Shown until the next move.
        self._wanted: Square | None = None
        self._room: Room | None = None

    @property
    def shown_cursor(self) -> Square | None:
        return self.cursor if self.cursor_state is Cursor.SHOWN else None

    @property
    def cursor_in_view(self) -> bool:
        return self.cursor == self._wanted or self.viewport.shows(self.cursor)

    def tell(self, *notices: Notice | Detailed) -> None:
        self.notices = notices

    def clear_remarks(self) -> None:
        self.notices, self.lights = (), {}

    def reveal(self, square: Square) -> None:
        """Scroll to it, once the room is known."""
        self._wanted = square

    def fit(self, room: Room) -> bool:
        """Says whether the viewport changed. The cursor is not left behind."""
        old, square, self._wanted = self.viewport, self._wanted, None
        if room != self._room:
            self._room, self.viewport = room, old.fitted(old.board, *room[:3])
            if square is None and self.cursor_state is Cursor.SHOWN and old.shows(self.cursor):
                square = self.cursor
        if square is not None:
            view = self.viewport
            is_a_leap = square != self.cursor and not view.shows(square)
            there = view.centred(square) if is_a_leap else view.showing(square)
            right = _in_steps(there.x - view.x, room.step, view.width)
            self.viewport = view.scrolled(
                right, _in_steps(there.y - view.y, room.step, view.height)
            )
            self.cursor = self.cursor if self.viewport.shows(self.cursor) else square
        return self.viewport != old or square is not None

    def scroll(self, right: int, down: int) -> None:
        self.viewport = self.viewport.scrolled(right, down)

    def put_cursor(self, square: Square) -> None:
        self.cursor, self.cursor_state, self._wanted = square, Cursor.SHOWN, square

    def move_cursor(self, right: int, down: int) -> None:
        """It stops at the edges."""
        board = self.viewport.board
        column, row = board.place(self.cursor)
        column = min(max(column + right, 0), board.columns - 1)
        self.put_cursor(board.square(column, min(max(row + down, 0), board.rows - 1)))

    def move_cursor_to_frontier(self, looks: bytes | bytearray, *, forward: bool) -> None:
        """To the next covered square beside a number, passing over flags, and round the ends."""
        columns, rows, _ = self.viewport.board
        is_number = looks.translate(bytes(look < COVERED for look in range(256)))
        numbers_around = Layout.from_mask(columns, rows, is_number).numbers
        touching = (found.start() for found in re.finditer(rb"[\1-\10]", numbers_around))
        squares = [square for square in touching if looks[square] in UNFLAGGED]
        step = 1 if forward else -1

        def distance(square: Square) -> int:
            return ((square - self.cursor) * step - 1) % len(looks)

        self.put_cursor(min(squares, key=distance, default=self.cursor))


def _in_steps(distance: int, step: int, room: int) -> int:
    """Rounded away from zero, where the viewport has room to spare for that."""
    if room <= step + 1:
        return distance
    return distance + (-distance % step if distance > 0 else -(distance % step))
