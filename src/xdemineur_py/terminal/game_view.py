"""The screen of a game, from the top: menus, counters, field, replay controls, message, keys."""

from collections.abc import Collection

from xdemineur_py.core.board import Square
from xdemineur_py.play.app import App
from xdemineur_py.play.commands import When
from xdemineur_py.play.wording import wrapped
from xdemineur_py.terminal import bars
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.field_view import FieldView
from xdemineur_py.terminal.menu_view import draw_menus
from xdemineur_py.terminal.spans import Span
from xdemineur_py.ui.rect import Rect

_ABOVE = 3  # Lines: the menus, the counters and the frame.
_BELOW = 2  # The frame and the keys.
_LONGEST_MESSAGE = 200  # Cells, with what wrapping wastes.
_FEWEST_LINES = 8  # On a screen of fewer, the field is all that is shown.
_BAR_WIDTH = 56  # The least that keeps the face in the middle.


def draw_game(canvas: Canvas, app: App, field: FieldView, sunk: Collection[Square]) -> None:
    cramped = canvas.height < _FEWEST_LINES
    field.place(app.scene, Rect(0, 0, canvas.width, canvas.height) if cramped else _room(canvas))
    field.draw(canvas, app.scene, sunk)
    if not cramped:
        _draw_around(canvas, app, field.box)
    if not cramped or app.menus.opened is not None:
        draw_menus(canvas, app.menus, app.scene.title)


def _room(canvas: Canvas) -> Rect:
    """Lines are kept free for the longest message, so that the field never jumps."""
    message_lines = min(-(-_LONGEST_MESSAGE // canvas.width), canvas.height // 4)
    return Rect(1, _ABOVE, canvas.width - 2, canvas.height - _ABOVE - _BELOW - message_lines)


def _draw_around(canvas: Canvas, app: App, field: Rect) -> None:
    width = min(max(field.width, _BAR_WIDTH), canvas.width)
    canvas.centre(field.y - 2, bars.counters(app, width))
    message = wrapped(app.scene.message, canvas.width - 2, canvas.height)
    below = [[Span(line)] for line in message]
    if app.mode is When.WATCHING:
        below.insert(0, bars.replay_controls(app, canvas.skin.symbols, canvas.width))
    top = field.bottom + 1
    for y, line in enumerate(below, top):
        canvas.centre(y, line)
    if top + len(below) < canvas.height:  # The message matters more.
        canvas.centre(canvas.height - 1, bars.game_keys(app, canvas.width))
