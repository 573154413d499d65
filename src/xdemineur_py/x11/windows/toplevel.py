"""What a window manager is told about a window."""

import os

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.drawing import pictures
from xdemineur_py.x11.drawing.canvas import Canvas
from xdemineur_py.x11.drawing.palettes import BLACK, YELLOW

# Flags of WM_HINTS and WM_NORMAL_HINTS, from the ICCCM.
_INPUT, _STATE, _ICON, _GROUP = 1, 2, 4, 64
_USER_POSITION, _SIZE, _MIN_SIZE, _MAX_SIZE, _GRAVITY = 1, 8, 16, 32, 512
_NORMAL_STATE = 1
_OPAQUE = 0xFF000000
_CLASS = "xdemineur\0XDémineur\0".encode("latin-1")


def introduce_main(canvas: Canvas, window: int) -> None:
    connection = canvas.connection
    disc, smile = pictures.picture_rows(pictures.DISC), pictures.picture_rows(pictures.SMILING)
    _introduce(connection, window, leader=window, icon=canvas.bitmap(smile))
    pixels = [
        _OPAQUE | BLACK if ink == "1" else _OPAQUE | YELLOW if inside == "1" else 0
        for inside, ink in zip("".join(disc), "".join(smile), strict=True)
    ]
    connection.set_property(window, "_NET_WM_ICON", "CARDINAL", [len(disc[0]), len(disc), *pixels])
    connection.set_property(window, "WM_ICON_NAME", "STRING", "xdémineur".encode("latin-1"))
    connection.set_property(window, "WM_CLIENT_MACHINE", "STRING", os.fsencode(os.uname().nodename))
    connection.set_property(window, "_NET_WM_PID", "CARDINAL", [os.getpid()])


def introduce_dialog(connection: Connection, window: int, main: int) -> None:
    _introduce(connection, window, leader=main, icon=0)
    connection.set_property(window, "WM_TRANSIENT_FOR", "WINDOW", [main])
    dialog = connection.atoms["_NET_WM_WINDOW_TYPE_DIALOG"]
    connection.set_property(window, "_NET_WM_WINDOW_TYPE", "ATOM", [dialog])


def set_title(connection: Connection, window: int, title: str) -> None:
    connection.set_property(window, "_NET_WM_NAME", "UTF8_STRING", title.encode())
    connection.set_property(window, "WM_NAME", "STRING", title.encode("latin-1"))


def set_size_hints(
    connection: Connection,
    window: int,
    box: Rect,
    least: tuple[int, int] | None,
    gravity: int | None,
) -> None:
    """With no `least` the size is fixed. With no `gravity` the manager picks the place."""
    flags = _SIZE | _MIN_SIZE | (0 if least else _MAX_SIZE)
    flags |= (_USER_POSITION | _GRAVITY) if gravity else 0
    size = box.width, box.height
    unused = [0] * 8  # Increments, aspects and base size.
    hints = [flags, *box, *(least or size), *((0, 0) if least else size), *unused, gravity or 0]
    connection.set_property(window, "WM_NORMAL_HINTS", "WM_SIZE_HINTS", hints)


def room_on_screen(connection: Connection) -> tuple[int, int]:
    """Less what a frame, a title bar and a desktop's panel commonly take."""
    screen = connection.server.screen
    bars = min(round(64 * connection.dpi_scale), screen.height // 12)
    return screen.width - 8, screen.height - bars


def on_screen(connection: Connection, box: Rect) -> Rect:
    """Moved as little as it takes."""
    width, height = room_on_screen(connection)
    x, y = min(box.x, width - box.width), min(box.y, height - box.height)
    return box._replace(x=max(x, 0), y=max(y, 0))


def resize(connection: Connection, window: int, old: Rect, width: int, height: int) -> Rect:
    """Not every manager brings back a window that has grown past the edge of the screen."""
    screen, box = connection.server.screen, old._replace(width=width, height=height)
    if box.right <= screen.width and box.bottom <= screen.height:
        connection.server.configure_window(window, width=width, height=height)
        return box
    box = on_screen(connection, box)
    connection.server.configure_window(window, **box._asdict())
    return box


def _introduce(connection: Connection, window: int, leader: int, icon: int) -> None:
    flags = _INPUT | _STATE | _GROUP | (_ICON if icon else 0)
    hints = [flags, 1, _NORMAL_STATE, icon, 0, 0, 0, 0, leader]
    connection.set_property(window, "WM_HINTS", "WM_HINTS", hints)
    connection.set_property(window, "WM_CLASS", "STRING", _CLASS)
    connection.set_property(window, "WM_PROTOCOLS", "ATOM", [connection.atoms["WM_DELETE_WINDOW"]])
