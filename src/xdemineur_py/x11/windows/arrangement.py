"""Where everything goes in the main window, for any size of window and of field."""

from functools import lru_cache
from typing import NamedTuple

from xdemineur_py.core.board import Board
from xdemineur_py.store.preferences import MAX_SCALE
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing.canvas import Style
from xdemineur_py.x11.drawing.palettes import Palette
from xdemineur_py.x11.drawing.squares import PITCH

# In pixels at scale 1.
BEVEL = 3
_MARGIN = 12
_GAP = 8
_PANEL = 54
_BAR = 14
_MIN_WIDTH = 282  # The panel's need, which twelve columns fill.

_MIN_CHARACTERS = 40
_STATUS_CHARACTERS = 170
_MIN_ROWS = 3


class WantedSize(NamedTuple):
    """All that decides the natural size of the window."""

    board: Board
    pitch: int  # The least; a large window may raise it.
    watching: bool


class Arrangement(NamedTuple):
    style: Style  # Of all but the squares, which keep their size when it has to shrink.
    pitch: int
    menu_bar: Rect
    body: Rect
    panel: Rect
    field_frame: Rect
    field: Rect
    vertical_bar: Rect | None
    horizontal_bar: Rect | None
    replay_controls: Rect | None
    status: Rect


def natural_size(wish: WantedSize, palette: Palette) -> tuple[int, int]:
    style, board = Style(palette, wish.pitch / PITCH), wish.board
    width = max(board.columns * wish.pitch + _sides(style), _min_width(style))
    return width, board.rows * wish.pitch + _trim_height(style, width, wish.watching)


def size_within(wish: WantedSize, palette: Palette, room: tuple[int, int]) -> tuple[int, int]:
    """The natural size where there is room for it, else what it takes to scroll."""
    width, height = natural_size(wish, palette)
    if width <= room[0] and height <= room[1]:
        return width, height
    style = Style(palette, wish.pitch / PITCH)
    width = min(width + style.px(_BAR), room[0])
    height = wish.board.rows * wish.pitch + _trim_height(style, width, wish.watching)
    return width, min(height + style.px(_BAR), room[1])


def min_size(wish: WantedSize, palette: Palette) -> tuple[int, int]:
    small = Board(1, min(wish.board.rows, _MIN_ROWS), 0)
    return natural_size(WantedSize(small, PITCH, wish.watching), palette)


@lru_cache(maxsize=1)
def arrange(wish: WantedSize, palette: Palette, width: int, height: int) -> Arrangement:
    def fits(pitch: int, columns: int, rows: int, trim_pitch: int) -> bool:
        style = Style(palette, trim_pitch / PITCH)
        wide = max(columns * pitch + _sides(style), _min_width(style))
        return wide <= width and rows * pitch + _trim_height(style, width, wish.watching) <= height

    # A manager may ignore the least size. Such a window is cropped, or its parts would overlap.
    width = max(width, _MIN_WIDTH)
    height = max(height, PITCH + _trim_height(Style(palette, 1), width, wish.watching))
    columns, rows, _ = wish.board
    larger = range(PITCH * MAX_SCALE, wish.pitch, -1)
    pitch = next((it for it in larger if fits(it, columns, rows, it)), wish.pitch)
    few_rows = min(rows, 2 * _MIN_ROWS)
    smaller = [pitch, *range(pitch - pitch % PITCH, PITCH, -PITCH)]
    trim = next((it for it in smaller if fits(pitch, 1, few_rows, it)), PITCH)
    return _placed(Style(palette, trim / PITCH), wish._replace(pitch=pitch), width, height)


def _placed(style: Style, wish: WantedSize, width: int, height: int) -> Arrangement:
    px, margin = style.px, style.px(_MARGIN)
    menu_bar = Rect(0, 0, width, _menu_height(style))
    body = Rect(0, menu_bar.bottom, width, height - menu_bar.bottom)
    panel = Rect(margin, body.y + margin, width - 2 * margin, px(_PANEL))
    room = Rect(
        margin + px(BEVEL),
        panel.bottom + px(_GAP) + px(BEVEL),
        width - _sides(style),
        height - _trim_height(style, width, wish.watching),
    )
    whole = wish.board.columns * wish.pitch, wish.board.rows * wish.pitch
    field, vertical, horizontal = _scrolled(room, *whole, px(_BAR))
    frame = field.joined(vertical).joined(horizontal).inset(-px(BEVEL))
    top = room.y + max(room.height, 1) + px(BEVEL) + px(_GAP) // 2
    controls = panel._replace(y=top, height=_controls_height(style)) if wish.watching else None
    status_height = _status_lines(style, width) * style.line
    status = panel._replace(y=controls.bottom if controls else top, height=status_height)
    boxes = menu_bar, body, panel, frame, field, vertical, horizontal, controls, status
    return Arrangement(style, wish.pitch, *boxes)


def _scrolled(
    room: Rect, width: int, height: int, bar: int
) -> tuple[Rect, Rect | None, Rect | None]:
    """The viewport and its bars, in the middle of the room. One bar may call for the other."""
    too_tall = height > room.height - bar * (width > room.width)
    too_wide = width > room.width - bar * too_tall
    width = max(min(width, room.width - bar * too_tall), 1)
    height = max(min(height, room.height - bar * too_wide), 1)
    x, y, _, _ = room.centred(width + bar * too_tall, height + bar * too_wide)
    field = Rect(max(x, room.x), max(y, room.y), width, height)
    vertical = field._replace(x=field.right, width=bar) if too_tall else None
    horizontal = field._replace(y=field.bottom, height=bar) if too_wide else None
    return field, vertical, horizontal


def _sides(style: Style) -> int:
    return 2 * (style.px(_MARGIN) + style.px(BEVEL))


def _min_width(style: Style) -> int:
    return max(style.px(_MIN_WIDTH), style.text_width(_MIN_CHARACTERS))


def _menu_height(style: Style) -> int:
    return style.line + 6 * style.text_zoom


def _controls_height(style: Style) -> int:
    return 3 * style.line + 4 * style.text_zoom


def _status_lines(style: Style, width: int) -> int:
    characters = max(width, _min_width(style)) - 2 * style.px(_MARGIN)
    return max(-(-style.text_width(_STATUS_CHARACTERS) // characters), 2)


def _trim_height(style: Style, width: int, watching: bool) -> int:
    px = style.px
    above = _menu_height(style) + px(_MARGIN) + px(_PANEL) + px(_GAP) + px(BEVEL)
    below = px(BEVEL) + px(_GAP) // 2 + _status_lines(style, width) * style.line + px(_GAP)
    return above + below + (_controls_height(style) if watching else 0)
