"""Where everything goes in the main window, for any size of window and of field.

From the top: the menu bar, the panel of counters, a race's bar, the field, a replay's controls,
the message and the offers. Spare room goes to the squares alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import wrap
from xdemineur_py.x11.drawing.squares import PITCH
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.widgets import BUTTON_PADDING

# In pixels at scale 1.
BEVEL = 3
SEEK_MARKS = 10
_MARGIN = 12
_GAP = 8
_PANEL = 54
_BAR = 14
_MIN_WIDTH = 282  # The panel's need, which twelve columns fill.

MAX_PITCH = 12 * PITCH
MESSAGE_CELLS = 170  # There is always room for so long a message, in English.

_MIN_CELLS = 42
_WIDE_CELLS = 90  # From here on, the caption fits in the menu bar.
_RAGGED_CELLS = 4  # What a line loses by breaking between words.
_MIN_MESSAGE_LINES = 3
_MIN_ROWS = 3
_TRIM_SHARE = 1 / 3  # Of the height, at most, where the field scrolls.


class WantedSize(NamedTuple):
    """All that decides the natural size of the window."""

    board: Board
    pitch: int  # The least; a large window may raise it.
    style: Style  # Of all but the squares. A small window may lower its scale.
    watching: bool = False
    racing: bool = False
    message_cells: int = MESSAGE_CELLS
    extra_lines: int = 0  # For a longer message still. They never make the field scroll.
    least_scale: float = 1  # The trim shrinks this far to give the field room.


class Arrangement:
    """The box of each part. One that is not wanted has no height."""

    def __init__(self, wish: WantedSize, width: int, height: int, room: tuple[int, int]) -> None:
        self.style, self.pitch = style, pitch = wish.style, wish.pitch
        bar, bevel, margin = map(style.px, (_BAR, BEVEL, _MARGIN))
        whole = wish.board.columns * pitch, wish.board.rows * pitch
        shown, too_wide, too_tall = _scrolled(room, whole, bar)
        framed_width = shown[0] + bar * too_tall + 2 * bevel
        field_height = shown[1] + bar * too_wide

        self.menu_bar = Rect(0, 0, width, _menu_height(style))
        self.body = Rect(0, self.menu_bar.bottom, width, height - self.menu_bar.bottom)
        column = self.body.centred(max(framed_width, _min_width(style) - 2 * margin), 0)
        top, parts = self.body.y + (room[1] - field_height) // 2, []
        for gap, part_height in _stack(wish, width, field_height):
            parts.append(column._replace(y=top + gap, height=part_height))
            top = parts[-1].bottom
        # Only a narrow window has a line for the caption. A wide one has it in the menu bar.
        caption, self.panel, self.race, middle, replay, message, offers, _ = parts

        self.message = message._replace(x=margin, width=width - 2 * margin)
        wide = max(column.width, min(self.message.width, _WIDE_CELLS * style.cell))
        self.caption, self.replay, self.offers = (
            part.centred(wide, part.height) for part in (caption, replay, offers)
        )
        self.field_frame = middle.centred(framed_width, middle.height)
        self.field = field = Rect(self.field_frame.x + bevel, self.field_frame.y + bevel, *shown)
        self.vertical_bar = field._replace(x=field.right, width=bar) if too_tall else None
        self.horizontal_bar = field._replace(y=field.bottom, height=bar) if too_wide else None


def extra_lines(wish: WantedSize, message: Sequence[str], width: int) -> int:
    """How many more than the usual lines a message takes in a window of that width."""
    needed = len(wrap(" ".join(message), _message_columns(wish.style, width)))
    return max(needed - _message_lines(wish, width), 0)


def natural_size(wish: WantedSize) -> tuple[int, int]:
    width = max(wish.board.columns * wish.pitch + _sides(wish.style), _min_width(wish.style))
    return width, wish.board.rows * wish.pitch + _trim_height(wish, width)


def size_within(wish: WantedSize, room: tuple[int, int]) -> tuple[int, int]:
    """The natural size where there is room for it, else what it takes to scroll."""
    if extra := wish.extra_lines:
        wish = wish._replace(extra_lines=0)
        width, height = size_within(wish, room)
        if height + extra * wish.style.line <= room[1]:
            return width, height + extra * wish.style.line
        cells = (_message_lines(wish, width) + extra) * _message_columns(wish.style, width)
        wish = wish._replace(message_cells=cells)
    for trimmed in _with_less_trim(wish):
        # A wider window is a lower one, as its message takes fewer lines.
        for wider in range(natural_size(trimmed)[0], room[0] + 1, 4 * trimmed.style.cell):
            height = wish.board.rows * wish.pitch + _trim_height(trimmed, wider)
            if height <= room[1]:
                return wider, height
    width, _ = natural_size(wish)
    bar = wish.style.px(_BAR)
    width = min(width + bar, room[0])
    return width, min(wish.board.rows * wish.pitch + _trim_height(wish, width) + bar, room[1])


def min_size(wish: WantedSize) -> tuple[int, int]:
    *_, smallest = wish.style.and_smaller()
    board = Board(1, min(wish.board.rows, _MIN_ROWS), 0)
    return natural_size(wish._replace(board=board, pitch=PITCH, style=smallest, extra_lines=0))


@lru_cache(maxsize=1)
def arrange(wish: WantedSize, width: int, height: int) -> Arrangement:
    columns, rows, _ = wish.board
    extra, wish = wish.extra_lines, wish._replace(extra_lines=0)
    few_rows = min(rows, 2 * _MIN_ROWS) * wish.pitch
    wish = _trimmed(wish, width, height, few_rows)
    style = wish.style
    # A manager may ignore the least size. Such a window is cropped, or its parts would overlap.
    width = max(width, _min_width(style))
    height = max(height, PITCH + _trim_height(wish, width))
    spare = height - _trim_height(wish, width) - rows * wish.pitch
    if spare < 0:  # The field scrolls anyway.
        spare = max(height - _trim_height(wish, width) - few_rows, 0)
    wish = wish._replace(extra_lines=min(extra, spare // style.line))
    room = width - _sides(style), height - _trim_height(wish, width)
    pitch = max(wish.pitch, min(room[0] // columns, room[1] // rows, MAX_PITCH))
    return Arrangement(wish._replace(pitch=pitch), width, height, room)


def _with_less_trim(wish: WantedSize) -> list[WantedSize]:
    first, *smaller = wish.style.and_smaller()
    styles = first, *(style for style in smaller if style.scale >= wish.least_scale)
    return [wish._replace(style=style) for style in styles]


def _trimmed(wish: WantedSize, width: int, height: int, few_rows: int) -> WantedSize:
    """With the largest trim that leaves room for all rows; else for most; else for a few."""
    modest = _with_less_trim(wish)
    tiny = [modest[-1]._replace(style=style) for style in modest[-1].style.and_smaller()]
    for wishes, field_height in (
        (modest, wish.board.rows * wish.pitch),
        (modest, max(height * (1 - _TRIM_SHARE), few_rows)),
        (tiny, few_rows),
    ):
        for each in wishes:
            is_low_enough = field_height + _trim_height(each, width) <= height
            if is_low_enough and _min_width(each.style) <= width:
                return each
    return tiny[-1]


def _stack(wish: WantedSize, width: int, field_height: int) -> list[tuple[int, int]]:
    """The parts below the menu bar, each as the gap above it and its height."""
    style, px = wish.style, wish.style.px
    lines = _message_lines(wish, width) + wish.extra_lines
    button, nothing = style.target_height(BUTTON_PADDING), (0, 0)
    seek_bar = px(SEEK_MARKS) + max(style.line, style.finger * 2 // 3)
    narrow = _message_columns(style, width) < _WIDE_CELLS
    return [
        (px(BEVEL + 3), style.line) if narrow else nothing,
        (px(3 if narrow else _MARGIN), px(_PANEL)),
        (px(4), 2 * style.line) if wish.racing else nothing,
        (px(4 if wish.racing else _GAP), field_height + 2 * px(BEVEL)),
        (px(4), seek_bar + px(4) + button) if wish.watching else nothing,
        (px(5), lines * style.line),
        (px(3), button),
        (px(BEVEL + 3), 0),
    ]


def _message_columns(style: Style, width: int) -> int:
    return (max(width, _min_width(style)) - 2 * style.px(_MARGIN)) // style.cell


def _message_lines(wish: WantedSize, width: int) -> int:
    columns = _message_columns(wish.style, width) - _RAGGED_CELLS
    return max(-(-wish.message_cells // columns), _MIN_MESSAGE_LINES)


def _scrolled(
    room: tuple[int, int], whole: tuple[int, int], bar: int
) -> tuple[tuple[int, int], bool, bool]:
    """The size of the viewport, and whether the field is too wide and too tall for it."""
    too_tall = whole[1] > room[1] - bar * (whole[0] > room[0])  # One bar may call for the other.
    too_wide = whole[0] > room[0] - bar * too_tall
    width = max(min(whole[0], room[0] - bar * too_tall), 1)
    height = max(min(whole[1], room[1] - bar * too_wide), 1)
    return (width, height), too_wide, too_tall


def _sides(style: Style) -> int:
    return 2 * (style.px(_MARGIN) + style.px(BEVEL))


def _min_width(style: Style) -> int:
    return max(style.px(_MIN_WIDTH), _MIN_CELLS * style.cell)


def _menu_height(style: Style) -> int:
    return style.target_height(6)


def _trim_height(wish: WantedSize, width: int) -> int:
    return _menu_height(wish.style) + sum(map(sum, _stack(wish, width, 0)))
