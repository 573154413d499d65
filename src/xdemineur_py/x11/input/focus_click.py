"""Tells whether a click was made while the field was still hidden.

A window manager gives the focus first and passes on the click that caused it afterwards, when
the pause has already ended. So the server is made to stamp the moment at which it showed the
field again, by a change of a property, and a click is compared with that stamp.
"""

from xdemineur_py.play.clock import stamp_gap
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.protocol.values import XEvent

_PROPERTY = "_XDEMINEUR_SHOWN"


class FocusClickFilter:
    def __init__(self, connection: Connection, window: int) -> None:
        self._connection, self._window = connection, window
        self._undrawn = False
        self._unstamped = 0
        self._shown_at: int | None = None

    def begin(self) -> None:
        self._undrawn = True

    def drawn(self) -> None:
        if self._undrawn:
            self._undrawn, self._unstamped = False, self._unstamped + 1
            self._connection.set_property(self._window, _PROPERTY, "STRING", b"")

    def hear(self, event: XEvent) -> None:
        if self._unstamped and event.atom == self._connection.atoms[_PROPERTY]:
            self._unstamped, self._shown_at = self._unstamped - 1, event.time

    def came_before(self, press: XEvent) -> bool:
        shown_at, self._shown_at = self._shown_at, None
        stamped_later = shown_at is not None and press.time and stamp_gap(shown_at, press.time) < 0
        return bool(self._undrawn or self._unstamped or stamped_later)
