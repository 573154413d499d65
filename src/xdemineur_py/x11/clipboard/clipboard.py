"""What the game has on offer, and the paste that is on its way."""

from collections.abc import Iterator

from xdemineur_py.ui.events import Paste
from xdemineur_py.x11.clipboard.owner import Owner
from xdemineur_py.x11.clipboard.transfer import Transfer
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.protocol.values import X, XEvent


class Clipboard:
    """A `time` is the server's, of the input that asked. It settles races between programs."""

    def __init__(self, connection: Connection, window: int) -> None:
        self._connection, self._window = connection, window
        self._owner = Owner(connection, window)
        self._transfer: Transfer | None = None

    @property
    def due_ms(self) -> int | None:
        return self._transfer.due_ms if self._transfer else None

    def copy(self, text: str, time: int) -> bool:
        """An untrusted owner may not answer, and a program that pasted would wait for ever."""
        if self._connection.trusted:
            self._owner.offer(text, time)
        return self._connection.trusted

    def paste(self, time: int) -> None:
        if self._transfer:
            self._transfer.close()
        self._transfer = Transfer(self._connection, self._window, time)

    def hear(self, event: XEvent) -> None:
        if event.type in (X.SelectionRequest, X.SelectionClear):
            self._owner.hear(event)
        elif self._transfer:
            self._transfer.hear(event)

    def poll(self) -> Iterator[Paste]:
        self._owner.answer()
        if self._transfer and (paste := self._transfer.advance()):
            self._transfer.close()
            self._transfer = None
            yield paste
