"""All that the main window shows around the squares, as shapes."""

from collections.abc import Hashable, Iterator
from enum import Enum, auto

from xdemineur_py.play.app import App
from xdemineur_py.play.commands import When, replay_buttons
from xdemineur_py.play.scene import Scene
from xdemineur_py.play.wording import wrapped
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.viewport import Viewport
from xdemineur_py.x11.drawing import pictures, widgets
from xdemineur_py.x11.drawing.canvas import Style
from xdemineur_py.x11.drawing.palettes import BLACK
from xdemineur_py.x11.drawing.surface import Shape
from xdemineur_py.x11.windows.arrangement import BEVEL, Arrangement
from xdemineur_py.x11.windows.menus import title_shapes

_FACE = 40
_DIGITS = 4
_TIP = "H hint   O odds   P pause   F1 help"


class Part(Enum):
    """Targets of clicks. A replay's buttons have their commands as targets."""

    FACE = auto()
    VERTICAL_BAR = auto()
    HORIZONTAL_BAR = auto()
    SEEK_BAR = auto()


def panel_shapes(
    app: App, at: Arrangement, view: Viewport, pressed: Hashable, startled: bool
) -> Iterator[Shape]:
    style, scene, bevel = at.style, app.scene, at.style.px(BEVEL)
    yield from title_shapes(style, at.menu_bar, app.menus.opened)
    yield from _flags_placed(style, at.menu_bar, scene)
    yield widgets.frame(at.body, bevel, True)
    yield widgets.frame(at.panel, bevel, False)
    yield widgets.frame(at.field_frame, bevel, False)

    face = at.panel.centred(style.px(_FACE), style.px(_FACE))
    yield widgets.face(face, _mood(scene, startled), pressed is Part.FACE).aimed(Part.FACE)
    inner = at.panel.inset(style.px(9))
    left = inner._replace(width=face.x - style.px(2) - inner.x)
    yield from _counter(style, left, scene.game.flags_left, align=0)
    yield from _counter(style, left._replace(x=inner.right - left.width), scene.time_ms // 1000, 1)

    if bar := at.vertical_bar:
        y, height = _thumb(bar.y, bar.height, view.y, view.board.rows * view.pitch, bar.width)
        yield widgets.slider(bar, bar._replace(y=y, height=height)).aimed(Part.VERTICAL_BAR)
    if bar := at.horizontal_bar:
        x, width = _thumb(bar.x, bar.width, view.x, view.board.columns * view.pitch, bar.height)
        yield widgets.slider(bar, bar._replace(x=x, width=width)).aimed(Part.HORIZONTAL_BAR)
    if at.replay_controls:
        yield from _replay_controls(app, style, at.replay_controls, pressed)
    yield from _status(style, at.status, scene.message, _TIP if app.mode is When.PLAYING else "")


def _mood(scene: Scene, startled: bool) -> pictures.Picture:
    if scene.game.state.over:
        return pictures.COOL if scene.game.state.won else pictures.DEAD
    return pictures.ASLEEP if scene.hidden else pictures.STARTLED if startled else pictures.SMILING


def _flags_placed(style: Style, bar: Rect, scene: Scene) -> Iterator[Shape]:
    mines, palette = scene.game.board.mines, style.palette
    width = style.text_width(2 * len(str(mines)) + 1)
    text = bar._replace(x=bar.right - width - style.px(6), width=width)
    yield widgets.flag(bar._replace(x=text.x - bar.height, width=bar.height))
    yield widgets.label(text, f"{scene.game.flags}/{mines}", palette.ink, palette.background, 1)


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


def _thumb(start: int, length: int, offset: int, whole: int, least: int) -> tuple[int, int]:
    size = min(max(length * length // whole, 2 * least), length)
    return start + (length - size) * offset // max(whole - length, 1), size


def _replay_controls(app: App, style: Style, box: Rect, pressed: Hashable) -> Iterator[Shape]:
    gap = 2 * style.text_zoom
    bar = box._replace(y=box.y + gap, height=style.line)
    thumb = bar._replace(
        x=bar.x + int((bar.width - bar.height) * app.replay.progress), width=bar.height
    )
    yield widgets.slider(bar, thumb).aimed(Part.SEEK_BAR)

    buttons = replay_buttons(app.replay.playing)
    sizes = [widgets.button_size(style, face) for face, _ in buttons]
    x = box.centred(sum(width + gap for width, _ in sizes) - gap, 0).x
    for (face, command), (width, height) in zip(buttons, sizes, strict=True):
        place = Rect(x, bar.bottom + 2 * gap, width, height)
        yield widgets.button(place, face.strip(), pressed == command, False).aimed(command)
        x += width + gap


def _status(style: Style, box: Rect, message: str, tip: str) -> Iterator[Shape]:
    palette, count = style.palette, box.height // style.line
    lines = wrapped(message or tip, box.width // style.text_width(1), count)
    ink = palette.ink if message else palette.faint
    for index, line in enumerate(lines):
        place = box._replace(y=box.y + index * style.line, height=style.line)
        yield widgets.label(place, line, ink, palette.background, 0.5)
