"""Opening the display: the handshake, then one batch with all that the first frame must know."""

import socket
import threading
from typing import NamedTuple

from xdemineur_py.formats.text import printable
from xdemineur_py.play.front import CannotOpenError
from xdemineur_py.x11.drawing.colours import Colours
from xdemineur_py.x11.input.keyboard import Keyboard
from xdemineur_py.x11.protocol.address import open_socket, parse_display
from xdemineur_py.x11.protocol.authority import choose_cookie, read_authority
from xdemineur_py.x11.protocol.resources import scale_from_resources
from xdemineur_py.x11.protocol.server import RefusedError, Server

PATIENCE = 5  # Seconds.

_PREDEFINED_ATOMS = {
    "ATOM": 4,
    "CARDINAL": 6,
    "STRING": 31,
    "WINDOW": 33,
    "WM_HINTS": 35,
    "WM_CLIENT_MACHINE": 36,
    "WM_ICON_NAME": 37,
    "WM_NAME": 39,
    "WM_NORMAL_HINTS": 40,
    "WM_SIZE_HINTS": 41,
    "WM_CLASS": 67,
    "WM_TRANSIENT_FOR": 68,
}
_ATOMS = (
    "UTF8_STRING",
    "WM_DELETE_WINDOW",
    "WM_PROTOCOLS",
    "_NET_WM_ICON",
    "_NET_WM_NAME",
    "_NET_WM_PID",
    "_NET_WM_WINDOW_TYPE",
    "_NET_WM_WINDOW_TYPE_DIALOG",
    "_XDEMINEUR_SHOWN",
    "_XDEMINEUR_VIEW",
)


class Connection(NamedTuple):
    server: Server
    atoms: dict[str, int]
    colours: Colours
    keyboard: Keyboard
    dpi_scale: float

    def set_property(self, window: int, name: str, kind: str, value: bytes | list[int]) -> None:
        self.server.set_property(window, self.atoms[name], self.atoms[kind], value)


class PendingConnection:
    """Opens a display on a thread, which lets the caller work meanwhile, and give up.

    Neither the resolver nor the library takes a time limit, but a thread can be left behind.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._outcome: Connection | str = f"no answer in {PATIENCE} seconds"
        self._thread = threading.Thread(target=self._attempt, daemon=True)
        self._thread.start()

    def connection(self) -> Connection:
        self._thread.join(PATIENCE)
        if isinstance(self._outcome, str):
            name, reason = printable(self._name), printable(self._outcome)
            raise CannotOpenError(f"Error: Can't open display: {name}\n{reason}")
        return self._outcome

    def _attempt(self) -> None:
        try:
            self._outcome = _open(self._name)
        except OSError as error:
            self._outcome = error.strerror or str(error)
        except (ValueError, RefusedError) as error:
            self._outcome = str(error) or "the server refused the connection"
        except Exception:  # The library fails in every way on a peer that does not speak X.
            self._outcome = "the connection closed, or the answer was not an X server's"


def _open(name: str) -> Connection:
    address = parse_display(name)
    connection = open_socket(address)
    peer = None if connection.family == socket.AF_UNIX else connection.getpeername()[0]
    cookie = choose_cookie(read_authority(), peer, address.number)
    server = Server(connection, cookie, address.screen)

    asked = {atom: server.atom(atom) for atom in _ATOMS}
    colours, keyboard = Colours(server), Keyboard(server)
    scale = scale_from_resources(server.resources().wait())  # Answers come in order: all are in.
    atoms = _PREDEFINED_ATOMS | {atom: reply.wait() for atom, reply in asked.items()}
    return Connection(server, atoms, colours, keyboard, scale)
