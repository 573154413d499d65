"""The traffic with the server: requests out; replies, events and errors in. Only `wait` waits.

`Xlib.display.Display` spends sixteen round trips on extensions that the game has no use for,
so this builds on the layer below it. That leans on internals, hence the pinned version.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from Xlib import X, error
from Xlib.protocol import display, event, rq
from Xlib.support import lock

from xdemineur_py.language import _
from xdemineur_py.ui.front_end import DisconnectedError
from xdemineur_py.x11.protocol.handshake import Setup
from xdemineur_py.x11.protocol.values import XEvent

Value = TypeVar("Value")

_LOCKS = (
    "socket_error_lock",
    "event_queue_read_lock",
    "event_queue_write_lock",
    "request_queue_lock",
    "send_recv_lock",
    "event_wait_lock",
    "request_wait_lock",
    "resource_id_lock",
)
_MISSING_FONT = (X.BadName, X.BadFont)  # Asking is quicker than asking whether one may.
_ANY_REQUEST = rq.Struct(
    rq.Card8("opcode"), rq.Card8("minor"), rq.RequestLength(), rq.Binary("body")
)


class _Display(display.Display):  # type: ignore[misc]
    """The library's queues on a socket that is open already. Its own constructor would connect."""

    def __init__(self, connection: socket.socket, setup: Setup) -> None:
        self.socket, self.socket_error = connection, None
        self.info = rq.DictWrapper(
            {"resource_id_base": setup.id_base, "resource_id_mask": setup.id_mask}
        )
        self.resource_ids: dict[int, None] = {}
        self.last_resource_id = 0
        self.resource_classes: dict[str, type] = {}  # Resources stay plain numbers.
        # Not the tables of the base class: any other `Display` in the process changes those.
        self.error_classes, self.event_classes = error.xerror_class, event.event_class
        self.request_serial = 1
        self.request_queue: list[Any] = []
        self.sent_requests: list[Any] = []
        self.event_queue: list[Any] = []
        self.data_send = self.data_recv = b""
        self.data_sent_bytes = self.recv_packet_len = 0
        self.recv_buffer_size = 1 << 16
        self.send_active = self.recv_active = self.event_waiting = self.request_waiting = 0
        for name in _LOCKS:
            setattr(self, name, lock.allocate_lock())
        self.answered = False


class _Request(rq.Request):  # type: ignore[misc]
    _request = _ANY_REQUEST


class _Question(rq.ReplyRequest):  # type: ignore[misc]
    """It keeps its reply as bytes."""

    _request, _reply = _ANY_REQUEST, None

    def _parse_response(self, data: bytes) -> None:
        self._data = {"sequence_number": self._serial, "packet": data}
        self._display.answered = True

    def _set_error(self, failure: Exception) -> bool:
        self._error = failure
        self._display.answered = True
        return True


class Reply(Generic[Value]):
    """An answer that is on its way. Asking for several before the first `wait` costs one trip."""

    def __init__(self, asked: _Question, read: Callable[[bytes], Value], on_error: Value) -> None:
        self._asked, self._read, self._on_error = asked, read, on_error

    @property
    def arrived(self) -> bool:
        return self._asked._data is not None or self._asked._error is not None

    def wait(self) -> Value:
        try:
            self._asked.reply()
        except error.XError:
            return self._on_error
        return self._read(self._asked.packet)


class Link:
    def __init__(self, connection: socket.socket, setup: Setup) -> None:
        connection.setblocking(False)  # A server that stops reading must not stop the game.
        self.display = _Display(connection, setup)  # The library's requests are made with it.
        self.display.set_error_handler(self._note_error)
        self.fileno = connection.fileno()
        self._errors: list[tuple[str, int]] = []

    @property
    def congested(self) -> bool:
        return bool(self.display.data_send)

    @property
    def has_news(self) -> bool:
        """An event or a reply has been read since `take_events`, so the socket will not tell."""
        return bool(self.display.event_queue or self.display.answered)

    def exchange(self) -> None:
        """Send what the socket will take, and read what has come."""
        try:
            self.display.flush()
        except error.ConnectionClosedError as closed:
            raise DisconnectedError(_("the connection to the display was lost")) from closed

    def take_events(self) -> list[XEvent]:
        events, self.display.event_queue = self.display.event_queue, []
        self.display.answered = False
        return [_plain_event(it._data, it._binary) for it in events]

    def take_errors(self) -> list[tuple[str, int]]:
        """The name of each error that nothing expected, and the opcode of its request."""
        errors, self._errors = self._errors, []
        return errors

    def send(self, opcode: int, minor: int, body: bytes, *, may_fail: bool = False) -> None:
        """Queue any request. A core request has a byte of its own in the place of `minor`."""
        on_error = ignore_error if may_fail else None
        _Request(self.display, on_error, opcode=opcode, minor=minor, body=body)

    def ask(
        self, opcode: int, minor: int, body: bytes, read: Callable[[bytes], Value], on_error: Value
    ) -> Reply[Value]:
        """Queue a request that has a reply. `read` is given all of the reply's bytes."""
        asked = _Question(self.display, defer=True, opcode=opcode, minor=minor, body=body)
        return Reply(asked, read, on_error)

    def new_id(self) -> int:
        """The client, not the server, numbers a new window or pixmap. That saves a round trip."""
        resource: int = self.display.allocate_resource_id()
        return resource

    def free_id(self, resource: int, *, reuse: bool = True) -> None:
        self.display.free_resource_id(resource)
        if not reuse:
            self.display.last_resource_id += 1  # The library only searches upward from here.

    def close(self) -> None:
        with suppress(error.ConnectionClosedError):
            self.display.close()

    def _note_error(self, failure: Any, _request: object) -> None:
        if failure.code not in _MISSING_FONT:
            self._errors.append((type(failure).__name__, failure.major_opcode))


def ignore_error(_failure: object, _request: object) -> bool:
    return True


def _plain_event(fields: dict[str, Any], packet: bytes) -> XEvent:
    if "event_x" in fields:
        fields["x"], fields["y"] = fields["event_x"], fields["event_y"]
    if fields["type"] == X.ClientMessage:
        fields["atom"] = fields["data"][1][0]
    fields["packet"] = packet
    return XEvent._make(fields.get(name, 0) for name in XEvent._fields)
