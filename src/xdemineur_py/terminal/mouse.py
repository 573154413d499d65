"""What the mouse's buttons do: strokes on the field, drags on the seek bar, clicks on all else."""

from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.mouse_reports import ButtonReport
from xdemineur_py.terminal.squares import SQUARE_WIDTH
from xdemineur_py.ui.events import LEFT, Event, Pointer, Seek, Stroke
from xdemineur_py.ui.rect import Rect


class Mouse:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._held: set[int] = set()  # The buttons that went down on the field.
        self._clicked: Event | None = None  # What the left button went down on, off the field.

    def events(self, report: ButtonReport) -> list[Event]:
        field = self._canvas.field
        if report.stroke is Stroke.PRESS:
            on_field = field is not None and field.contains(report.x, report.y)
            self._clicked = None
            if field and on_field and report.button:
                self._held.add(report.button)
                return [_on_field(report, report.button, field)]
            if report.button == LEFT:
                self._clicked = self._canvas.event_at(report.x, report.y)
            return [*self._let_go(), *self._off_field(report)]
        if not self._held:
            return self._off_field(report)
        if field is None:
            return self._let_go()
        if report.stroke is Stroke.MOVE:
            return [_on_field(report, 0, field)]
        released = self._held & {report.button} if report.button else set(self._held)
        self._held -= released
        return [_on_field(report, button, field) for button in sorted(released)]

    def _off_field(self, report: ButtonReport) -> list[Event]:
        clicked, event = self._clicked, None
        if report.stroke is Stroke.RELEASE:
            self._clicked = None
            # Acting on the press would leave the release, after Exit, for the shell to read.
            if clicked is not None and not isinstance(clicked, Seek):
                event = self._canvas.event_at(report.x, report.y)
        elif isinstance(clicked, Seek):
            event = self._canvas.nearest_seek(report.x)
        return [] if event is None else [event]

    def _let_go(self) -> list[Event]:
        held, self._held = self._held, set()
        return [Pointer(Stroke.CANCEL)] if held else []


def _on_field(report: ButtonReport, button: int, field: Rect) -> Pointer:
    return Pointer(report.stroke, (report.x - field.x) // SQUARE_WIDTH, report.y - field.y, button)
