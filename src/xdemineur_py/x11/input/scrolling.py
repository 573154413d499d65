"""The wheel, and the bars that can be dragged."""

from xdemineur_py.play.app import App
from xdemineur_py.play.commands import When
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing.surface import Shape
from xdemineur_py.x11.protocol.values import Event, Held
from xdemineur_py.x11.windows.main import MainWindow
from xdemineur_py.x11.windows.panel import Part

BARS = (Part.VERTICAL_BAR, Part.HORIZONTAL_BAR, Part.SEEK_BAR)

_WHEEL = {4: (0, -1), 5: (0, 1), 6: (-1, 0), 7: (1, 0)}
_SQUARES_A_NOTCH = 2


def turn_wheel(window: MainWindow, event: Event) -> None:
    right, down = _WHEEL.get(event.detail, (0, 0))
    only_sideways = down and not window.arrangement.vertical_bar
    if only_sideways or event.state & Held.SHIFT:
        right, down = down, right
    step = _SQUARES_A_NOTCH * window.view.pitch
    window.scroll(right * step, down * step)


class BarDrag:
    """The thumb is held where it was pressed; a press beside it brings its middle there."""

    def __init__(self, app: App, window: MainWindow, bar: Shape, press: Event) -> None:
        self._app, self._window, self._part = app, window, bar.target
        (thumb,) = bar.details
        assert isinstance(thumb, Rect)
        size = self._along(thumb.width, thumb.height)
        grip = self._along(press.x - thumb.x, press.y - thumb.y)
        self._length = self._along(bar.box.width, bar.box.height)
        self._travel = max(self._length - size, 1)
        self._zero = self._along(bar.box.x, bar.box.y) + (grip if 0 <= grip < size else size // 2)

    def move(self, event: Event) -> None:
        share, view = (self._along(event.x, event.y) - self._zero) / self._travel, self._window.view
        whole = self._along(view.board.columns, view.board.rows) * view.pitch
        offset = round(share * (whole - self._length))
        if self._part is Part.VERTICAL_BAR:
            self._window.scroll(0, offset - view.y)
        elif self._part is Part.HORIZONTAL_BAR:
            self._window.scroll(offset - view.x, 0)
        elif self._app.mode is When.WATCHING:
            self._app.replay.seek(share)

    def _along(self, across: int, down: int) -> int:
        return down if self._part is Part.VERTICAL_BAR else across
