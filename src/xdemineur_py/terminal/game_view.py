"""The screen of a game, from the top: menus, counters, field, bars, message, keys."""

from collections.abc import Sequence

from xdemineur_py.language import _
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.counters import counters
from xdemineur_py.terminal.field_view import draw_field
from xdemineur_py.terminal.key_line import game_keys
from xdemineur_py.terminal.menu_view import draw_menus
from xdemineur_py.terminal.pasting import starts_a_board
from xdemineur_py.terminal.spans import Span
from xdemineur_py.terminal.squares import SQUARE_WIDTH
from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import wrap, wrapped
from xdemineur_py.ui.viewport import Room

_ABOVE = 3  # Lines: the menus, the counters and the frame.
_BELOW = 2  # The frame and the keys.
_USUAL_MESSAGE = 200  # Cells, with what wrapping wastes.
_FEWEST_LINES = 8  # On a screen of fewer, the field is all that is shown.
_BAR_WIDTH = 60  # The least that keeps the face in the middle.
_CODE_TOO_LONG = _("The board code is too long to show here. xdemineur -code prints it.")


def field_room(canvas: Canvas) -> Room:
    space = _space(canvas)
    # Scrolling by an even number of squares, the chessboard need not be painted again.
    return Room(1, max(space.width // SQUARE_WIDTH, 1), max(space.height, 1), step=2)


def draw_game(canvas: Canvas, frame: Frame) -> None:
    view = frame.field.viewport
    box = _space(canvas).centred(view.width * SQUARE_WIDTH, view.height)
    box = box._replace(x=max(box.x, 0))
    draw_field(canvas, frame.field, box)
    if canvas.height >= _FEWEST_LINES:
        has_keys = _draw_around(canvas, frame, box)
        draw_menus(canvas, frame, with_keys=not has_keys)
    elif frame.menus.opened is not None:
        draw_menus(canvas, frame, with_keys=False)


def _message_lines(canvas: Canvas) -> int:
    return min(-(-_USUAL_MESSAGE // canvas.width), canvas.height // 4)


def _space(canvas: Canvas) -> Rect:
    """Lines are kept free for a message, so that the field never jumps."""
    if canvas.height < _FEWEST_LINES:
        return Rect(0, 0, canvas.width, canvas.height)
    height = canvas.height - _ABOVE - _BELOW - _message_lines(canvas)
    return Rect(1, _ABOVE, canvas.width - 2, height)


def _draw_around(canvas: Canvas, frame: Frame, field: Rect) -> bool:
    """Says whether the message has left room for the line of keys."""
    width = min(max(field.width, _BAR_WIDTH), canvas.width)
    canvas.centre(field.y - 2, counters(frame, width))
    top = field.bottom + 1
    if frame.replay or frame.race:
        top += _draw_bars(canvas, frame, field, width)
    room, lines = canvas.width - 2, canvas.height - 1 - top
    message = _sparing_a_code(frame.message, room, lines + 1)
    has_keys = _lines_taken(message, room) <= lines
    for y, line in enumerate(wrapped(message, room, lines if has_keys else lines + 1), top):
        canvas.centre(y, [Span(line)])
    if has_keys:
        canvas.centre(canvas.height - 1, game_keys(frame.offers, canvas.width))
    return has_keys


def _lines_taken(message: Sequence[str], room: int) -> int:
    return len(wrap(" ".join(message), max(room, 1)))


def _sparing_a_code(message: Sequence[str], room: int, lines: int) -> Sequence[str]:
    """A board code is of no use without its end, so the other sentences give way to it."""
    codes = [text for text in message if text.isalnum() and starts_a_board(text.encode())]
    if not codes or _lines_taken(message, room) <= lines:
        return message
    return codes if _lines_taken(codes, room) <= lines else [_CODE_TOO_LONG]


def _draw_bars(canvas: Canvas, frame: Frame, field: Rect, width: int) -> int:
    """Below the field, or on its frame where they would crowd the message. Returns lines taken."""
    from xdemineur_py.terminal.bars import race_bar, replay_buttons, seek_bar

    symbols = canvas.skin.symbols
    bars = [race_bar(frame.race, symbols, width)] if frame.race else []
    if frame.replay:
        bars = [seek_bar(frame.replay, symbols, width), replay_buttons(frame.replay, width)]
    spare = canvas.height - field.bottom - _BELOW - _message_lines(canvas)
    fits = spare >= len(bars)
    places = (field.bottom + 1, field.bottom + 2) if fits else (field.bottom, field.y - 1)
    for y, bar in zip(places, bars, strict=False):
        canvas.centre(y, bar)
    return len(bars) if fits else 0
