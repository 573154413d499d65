"""One paste. Its steps read as if they waited, but at each `yield` they give the loop back."""

import sys
from collections.abc import Callable, Generator

from xdemineur_py.formats.limits import MAX_BYTES
from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.ui.events import Paste
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.protocol import selections
from xdemineur_py.x11.protocol.selections import Conversion
from xdemineur_py.x11.protocol.values import X, XEvent

PATIENCE_MS = 3000  # For each step of the owner's.

_PIECE = 1 << 18  # Bytes. The first piece of a property tells the size of the rest.


class _TooLargeError(Exception):
    pass


class Transfer:
    def __init__(self, connection: Connection, parent: int, time: int) -> None:
        self._atoms, self._time = connection.atoms, time
        self._link, self._windows = connection.server.link, connection.server.windows
        # It has an unmapped window of its own, where no late answer to an earlier paste can land.
        self._window = self._windows.create(
            parent, Rect(0, 0, 1, 1), event_mask=X.PropertyChangeMask
        )
        self._property = self._atoms["CLIPBOARD"]  # Any name would do.
        self._answer: Conversion | None = None
        self._refilled = False
        self._deadline: int | None = None
        self._steps = self._fetch()
        next(self._steps)

    @property
    def due_ms(self) -> int | None:
        return None if self._deadline is None else max(self._deadline - monotonic_ms(), 0)

    def hear(self, event: XEvent) -> None:
        if event.type == X.SelectionNotify:
            if (answer := selections.read_conversion(event)).requestor == self._window:
                self._answer, self._refilled = answer, False
        elif (event.window, event.state) == (self._window, X.PropertyNewValue):
            self._refilled = True

    def advance(self) -> Paste | None:
        """Go as far as what has come allows. None until the end."""
        try:
            next(self._steps)
        except StopIteration as end:
            return Paste(end.value)
        except TimeoutError:
            return Paste("")
        except _TooLargeError:
            return Paste("", too_large=True)
        return None

    def close(self) -> None:
        self._windows.destroy(self._window)

    def _fetch(self) -> Generator[None, None, str]:
        atoms = self._atoms
        for target in (atoms["UTF8_STRING"], atoms["STRING"]):
            wish = Conversion(self._time, self._window, atoms["CLIPBOARD"], target, self._property)
            self._answer = None
            selections.request(self._link, wish)
            yield from self._until(lambda: self._answer is not None)
            if self._answer and self._answer.property:
                kind, data = yield from self._take_property(MAX_BYTES)
                if kind == atoms["INCR"]:
                    kind, data = yield from self._take_increments(data)
                if kind in (atoms["UTF8_STRING"], atoms["STRING"]):
                    return data.decode("latin-1" if kind == atoms["STRING"] else "utf-8", "replace")
        return ""

    def _take_increments(
        self, least_size: bytearray
    ) -> Generator[None, None, tuple[int, bytearray]]:
        """The owner fills the property again each time it is deleted, and ends with nothing."""
        if int.from_bytes(least_size[:4], sys.byteorder) > MAX_BYTES:
            raise _TooLargeError
        whole_kind, whole = X.NONE, bytearray()
        while True:
            yield from self._until(lambda: self._refilled)
            self._refilled = False
            kind, data = yield from self._take_property(MAX_BYTES - len(whole))
            if kind and not data:
                return whole_kind, whole
            whole_kind = whole_kind or kind
            whole += data

    def _take_property(self, room: int) -> Generator[None, None, tuple[int, bytearray]]:
        data = bytearray()
        while True:
            asked = self._windows.get_property(
                self._window, self._property, _PIECE, len(data), delete=True
            )
            while not asked.arrived:
                yield
            piece = asked.wait()
            if len(data) + len(piece.data) + piece.bytes_after > room:
                raise _TooLargeError
            data += piece.data
            if not piece.bytes_after:
                return piece.kind, data

    def _until(self, owner_has_acted: Callable[[], bool]) -> Generator[None, None, None]:
        self._deadline = monotonic_ms() + PATIENCE_MS
        while not owner_has_acted():
            if self.due_ms == 0:
                raise TimeoutError
            yield
        self._deadline = None
