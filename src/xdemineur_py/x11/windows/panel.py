"""All that the main window shows around the squares, as shapes."""

from collections.abc import Iterator

from xdemineur_py.ui.frame import Frame, Mood
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.viewport import Viewport
from xdemineur_py.x11.drawing import pictures, widgets
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape
from xdemineur_py.x11.palettes import BLACK
from xdemineur_py.x11.windows.arrangement import BEVEL, Arrangement
from xdemineur_py.x11.windows.menu_bar import menu_bar_shapes
from xdemineur_py.x11.windows.status import status_shapes
from xdemineur_py.x11.windows.targets import Bar, Command, Target

_FACE = 40
_DIGITS = 4
_FACES = {
    Mood.SMILING: pictures.SMILING,
    Mood.STARTLED: pictures.STARTLED,
    Mood.PAUSED: pictures.ASLEEP,
    Mood.WON: pictures.COOL,
    Mood.LOST: pictures.DEAD,
}


def panel_shapes(frame: Frame, at: Arrangement, pressed: Target | None) -> Iterator[Shape]:
    style, view, bevel = at.style, frame.field.viewport, at.style.px(BEVEL)
    yield from menu_bar_shapes(frame, at)
    yield widgets.frame(at.body, bevel, True)
    yield widgets.frame(at.panel, bevel, False)
    yield widgets.frame(at.field_frame, bevel, False)

    face, new_game = at.panel.centred(style.px(_FACE), style.px(_FACE)), Command("new_game")
    yield widgets.face(face, _FACES[frame.mood], pressed == new_game).aimed(new_game)
    inner = at.panel.inset(style.px(9))
    left = inner._replace(width=face.x - style.px(2) - inner.x)
    yield from _counter(style, left, view.board.mines - frame.flags, align=0)
    yield from _counter(style, left._replace(x=inner.right - left.width), frame.seconds, align=1)

    for bar in _scroll_bars(at, view):
        yield widgets.slider(bar.box, bar.thumb).aimed(bar)
    if frame.race:
        from xdemineur_py.x11.windows.race_bar import race_shapes

        yield from race_shapes(frame.race, style, at.race)
    if frame.replay:
        from xdemineur_py.x11.windows.replay_bar import replay_shapes

        yield from replay_shapes(frame.replay, style, at.replay, pressed)
    yield from status_shapes(frame, at, pressed)


def _counter(style: Style, room: Rect, value: int, align: int) -> Iterator[Shape]:
    """It never wraps: it grows, and turns to plain text when the window is too narrow for that."""
    digits, edge = f"{value:0{_DIGITS}}", style.px(1)
    width, height = pictures.SEGMENTS["0"].size(style.picture_zoom)
    fits = len(digits) * width + 2 * edge <= room.width
    box = room.centred(len(digits) * width if fits else room.width - 2 * edge, height)
    box = box._replace(x=room.right - edge - box.width if align else room.x + edge)
    yield widgets.frame(box.inset(-edge), edge, False)
    if fits:
        for index, digit in enumerate(digits):
            yield widgets.digit(box._replace(x=box.x + index * width, width=width), digit)
    else:
        yield widgets.label(box, str(value), style.palette.counter, BLACK, 0.5)


def _scroll_bars(at: Arrangement, view: Viewport) -> Iterator[Bar]:
    if box := at.vertical_bar:
        y, height = _thumb(box.y, box.height, view.y, view.board.rows * view.pitch, box.width)
        yield Bar("vertical", box, box._replace(y=y, height=height))
    if box := at.horizontal_bar:
        x, width = _thumb(box.x, box.width, view.x, view.board.columns * view.pitch, box.height)
        yield Bar("horizontal", box, box._replace(x=x, width=width))


def _thumb(start: int, length: int, offset: int, whole: int, least: int) -> tuple[int, int]:
    size = min(max(length * length // whole, 2 * least), length)
    return start + (length - size) * offset // max(whole - length, 1), size
