"""Real fingers, through XInput.

A finger that is alone acts as the pointer. A second one cancels whatever the first began, and
from then until all have lifted they only pan and zoom.
"""

from collections.abc import Iterator

from xdemineur_py.ui.events import LEFT, Event, Scroll
from xdemineur_py.x11.input.gestures import Pinch, Point, middle
from xdemineur_py.x11.input.on_screen import OnScreen
from xdemineur_py.x11.input.pointer import PointerInput
from xdemineur_py.x11.input.scrolling import zoom
from xdemineur_py.x11.protocol.values import XEvent
from xdemineur_py.x11.protocol.xinput import XI_TouchBegin, XI_TouchEnd

_PINCH_SLOP = 20  # Pixels.


class Touchscreen:
    due_ms = None

    def __init__(self, screen: OnScreen, pointer: PointerInput) -> None:
        self._screen, self._pointer = screen, pointer
        self._fingers: dict[int, XEvent] = {}  # The latest event of each that is down.
        self._pinch: Pinch | None = None

    def hear(self, touch: XEvent) -> Iterator[Event]:
        if touch.type == XI_TouchBegin:
            yield from self._begin(touch)
        elif touch.detail in self._fingers:
            self._fingers[touch.detail] = touch
            if touch.type == XI_TouchEnd:
                yield from self._end(touch)
            elif not self._pinch:
                yield from self._pointer.move(touch, finger=True)

    def poll(self) -> Iterator[Event]:
        """Each finger's move is an event of its own. They are followed together, after the last."""
        screen, places = self._screen, self._places()
        if not (self._pinch and screen.field_in_reach):
            return
        if any(shift := self._pinch.pan(places)):
            yield Scroll(*shift)
        while step := self._pinch.zoom(places):
            x, y = middle([(it.x, it.y) for it in self._fingers.values()])
            yield from zoom(screen, x, y, closer=step > 0)

    def _begin(self, touch: XEvent) -> Iterator[Event]:
        screen = self._screen
        # No end is reported for a finger on a dialog that has gone.
        self._fingers = {
            finger: latest
            for finger, latest in self._fingers.items()
            if latest.window == screen.window.id or screen.dialog_of(latest)
        }
        if self._fingers:
            yield from self.poll()
            self._fingers[touch.detail] = touch
            self._pinch = Pinch(self._places(), slop=_PINCH_SLOP)
            yield from self._pointer.cancel()
        else:
            self._fingers[touch.detail], self._pinch = touch, None
            yield from self._pointer.press(touch._replace(detail=LEFT), finger=True)

    def _end(self, touch: XEvent) -> Iterator[Event]:
        yield from self.poll()
        del self._fingers[touch.detail]
        if not self._pinch:
            yield from self._pointer.release(touch._replace(detail=LEFT))
        else:
            self._pinch = Pinch(self._places(), slop=_PINCH_SLOP) if self._fingers else None

    def _places(self) -> list[Point]:
        """On the screen, because zooming may move the window under the fingers."""
        return [(it.root_x, it.root_y) for it in self._fingers.values()]
