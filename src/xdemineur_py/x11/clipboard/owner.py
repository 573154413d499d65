"""Copying. The server keeps no text: the owner hands it to each program that asks."""

from array import array
from collections import deque

from xdemineur_py.play.clock import stamp_gap
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.protocol import selections
from xdemineur_py.x11.protocol.link import Reply
from xdemineur_py.x11.protocol.selections import Conversion
from xdemineur_py.x11.protocol.values import Property, X, XEvent

_TARGETS = ("TARGETS", "MULTIPLE", "TIMESTAMP", "UTF8_STRING", "STRING")
_PIECE = 16_000  # Bytes. Every server takes a request of that size.
_MAX_PAIRS = 32  # In one request for MULTIPLE.


class Owner:
    def __init__(self, connection: Connection, window: int) -> None:
        self._atoms, self._window = connection.atoms, window
        self._link, self._windows = connection.server.link, connection.server.windows
        self._text: str | None = None
        self._since = 0
        # Answers go in order. One for MULTIPLE first needs the list of what is wanted.
        self._waiting: deque[tuple[Conversion, Reply[Property] | None]] = deque()

    def offer(self, text: str, time: int) -> None:
        self._text, self._since = text, time
        selections.set_owner(self._link, self._window, self._atoms["CLIPBOARD"], time)

    def hear(self, event: XEvent) -> None:
        if event.type == X.SelectionClear:
            if stamp_gap(self._since, event.time) >= 0:  # Or it ended an earlier offer.
                self._text = None
            return
        wish, pairs = selections.read_conversion(event), None
        if wish.target == self._atoms["MULTIPLE"] and wish.property:
            pairs = self._windows.get_property(wish.requestor, wish.property, 8 * _MAX_PAIRS)
        self._waiting.append((wish, pairs))
        self.answer()

    def answer(self) -> None:
        while self._waiting:
            wish, pairs = self._waiting[0]
            if pairs and not pairs.arrived:
                return
            self._waiting.popleft()
            wish = wish._replace(property=wish.property or wish.target)  # Old programs name none.
            done = self._convert_all(wish, pairs.wait()) if pairs else self._convert(wish)
            selections.notify(self._link, wish if done else wish._replace(property=X.NONE))

    def _convert(self, wish: Conversion) -> bool:
        atoms, text = self._atoms, self._text
        too_early = wish.time != X.CurrentTime and stamp_gap(self._since, wish.time) < 0
        if text is None or too_early or wish.selection != atoms["CLIPBOARD"]:
            return False
        if wish.target == atoms["TARGETS"]:
            self._put(wish, atoms["ATOM"], [atoms[name] for name in _TARGETS])
        elif wish.target == atoms["TIMESTAMP"]:
            self._put(wish, atoms["INTEGER"], [self._since])
        elif wish.target in (atoms["UTF8_STRING"], atoms["STRING"]):
            data = text.encode("latin-1" if wish.target == atoms["STRING"] else "utf-8", "replace")
            for at in range(0, len(data) or 1, _PIECE):
                self._put(wish, wish.target, data[at : at + _PIECE], append=at > 0)
        else:
            return False
        return True

    def _convert_all(self, wish: Conversion, pairs: Property) -> bool:
        """Each pair is a target and a property. A target that is refused is struck out."""
        if not pairs.data or len(pairs.data) % 8 or pairs.bytes_after:
            return False
        atoms = array("I", pairs.data).tolist()
        for at in range(0, len(atoms), 2):
            one = wish._replace(target=atoms[at], property=atoms[at + 1])
            if not (one.property and self._convert(one)):
                atoms[at] = X.NONE
        self._put(wish, pairs.kind, atoms)
        return True

    def _put(
        self, wish: Conversion, kind: int, value: bytes | list[int], *, append: bool = False
    ) -> None:
        self._windows.set_property(
            wish.requestor, wish.property, kind, value, append=append, may_fail=True
        )
