"""One finger on the field, from its press to its release."""

from collections.abc import Iterator

from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.ui.events import Event, Pointer, Scroll, Stroke
from xdemineur_py.x11.input.gestures import Finger
from xdemineur_py.x11.input.on_screen import OnScreen
from xdemineur_py.x11.protocol.values import XEvent

_LEAST_SLOP = 8  # Pixels. A finger wobbles this much however small the squares are.


class FieldFinger:
    """A tap or a hold is for the square where the finger came down."""

    def __init__(self, screen: OnScreen, press: XEvent) -> None:
        slop, hold_ms = max(screen.viewport.pitch // 3, _LEAST_SLOP), screen.frame.hold_ms
        self._finger = Finger(press.x, press.y, press.time, slop=slop, hold_ms=hold_ms)
        self._touch = screen.on_field(Stroke.TOUCH, press)
        self._hold_at = monotonic_ms() + hold_ms

    @property
    def due_ms(self) -> int | None:
        return max(self._hold_at - monotonic_ms(), 0) if self._finger.undecided else None

    def poll(self) -> Iterator[Event]:
        if self.due_ms == 0 and (stroke := self._finger.hold()):
            yield self._touch._replace(stroke=stroke, stamp=0)

    def move(self, event: XEvent) -> Iterator[Event]:
        was_undecided = self._finger.undecided
        right, down = self._finger.move(event.x, event.y)
        if was_undecided and not self._finger.undecided:
            yield Pointer(Stroke.CANCEL)
        if right or down:
            yield Scroll(right, down)

    def release(self, event: XEvent) -> Iterator[Event]:
        if stroke := self._finger.release(event.time):
            yield self._touch._replace(stroke=stroke, stamp=event.time)
