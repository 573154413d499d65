"""Requests about windows and their properties."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from Xlib import X
from Xlib.protocol import request

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.protocol.link import Link, Reply, ignore_error

_GET_PROPERTY = 20


class Property(NamedTuple):
    kind: int = X.NONE  # An atom. X.NONE if there is no such property, or no such window.
    data: bytes = b""
    bytes_after: int = 0  # How much of it lies beyond the part that was asked for.


class Windows:
    def __init__(self, link: Link) -> None:
        self._link, self._display = link, link.display

    def create(self, parent: int, box: Rect, **attributes: int) -> int:
        window = self._link.new_id()
        as_parent = dict.fromkeys(("depth", "visual", "window_class"), X.CopyFromParent)
        fields = {"wid": window, "parent": parent, "border_width": 0, "attrs": attributes}
        request.CreateWindow(self._display, **box._asdict(), **as_parent, **fields)
        return window

    def change(self, window: int, **attributes: int) -> None:
        request.ChangeWindowAttributes(self._display, window=window, attrs=attributes)

    def configure(self, window: int, **geometry: int) -> None:
        request.ConfigureWindow(self._display, window=window, attrs=geometry)

    def map(self, window: int) -> None:
        request.MapWindow(self._display, window=window)

    def destroy(self, window: int) -> None:
        # Its number is never used again, so a late event cannot be taken for a newer window's.
        request.DestroyWindow(self._display, window=window)
        self._link.free_id(window, reuse=False)

    def set_property(
        self,
        window: int,
        name: int,
        kind: int,
        value: bytes | Iterable[int],
        *,
        append: bool = False,
        may_fail: bool = False,
    ) -> None:
        data = (8, value) if isinstance(value, bytes) else (32, [n & 0xFFFFFFFF for n in value])
        request.ChangeProperty(
            self._display,
            onerror=ignore_error if may_fail else None,
            mode=X.PropModeAppend if append else X.PropModeReplace,
            window=window,
            property=name,
            type=kind,
            data=data,
        )

    def get_property(
        self, window: int, name: int, size: int, offset: int = 0, *, delete: bool = False
    ) -> Reply[Property]:
        """`size` and `offset` are multiples of 4. It is only deleted if this reads to its end."""
        body = struct.pack("=5I", window, name, X.AnyPropertyType, offset // 4, size // 4)
        return self._link.ask(_GET_PROPERTY, delete, body, _read_property, Property())


def _read_property(reply: bytes) -> Property:
    bits, kind, bytes_after, count = struct.unpack_from("=xB6xIII", reply)
    return Property(kind, reply[32 : 32 + count * bits // 8], bytes_after)
