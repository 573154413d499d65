"""Where the monitors are. A server with RandR answers this older and simpler request too."""

import struct

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.protocol.link import Link, Reply
from xdemineur_py.x11.protocol.values import Extension

_QUERY_SCREENS = 5
_REPLY_HEADER = 32


def ask_for_monitors(link: Link, xinerama: Extension) -> Reply[list[Rect]]:
    return link.ask(xinerama.opcode, _QUERY_SCREENS, b"", _monitors, [])


def _monitors(reply: bytes) -> list[Rect]:
    boxes = map(Rect._make, struct.iter_unpack("=hhHH", reply[_REPLY_HEADER:]))
    return [box for box in boxes if box.width and box.height]
