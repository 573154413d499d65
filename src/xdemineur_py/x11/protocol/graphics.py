"""Requests that draw, and the pixmaps, graphics contexts, fonts and colours that they use."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from Xlib import X
from Xlib.protocol import request

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.protocol.link import Link, Reply
from xdemineur_py.x11.protocol.values import Screen

_POLY_FILL_RECTANGLE, _ALLOC_COLOR = 70, 84
_MAX_RECTANGLES = 2000  # Every server takes requests of 16 KB.


class Graphics:
    def __init__(self, link: Link, screen: Screen) -> None:
        self._link, self._display, self._screen = link, link.display, screen

    def colour(self, rgb: Sequence[int]) -> Reply[int | None]:
        """Its pixel value, or None if the colour map is full."""
        body = struct.pack("=IHHH", self._screen.colormap, *(part * 257 for part in rgb))
        return self._link.ask(
            _ALLOC_COLOR, 0, body, lambda reply: struct.unpack_from("=I", reply, 16)[0], None
        )

    def create_pixmap(self, width: int, height: int, depth: int) -> int:
        size = {"width": width, "height": height, "depth": depth}
        return self._create(request.CreatePixmap, "pid", drawable=self._screen.root, **size)

    def free_pixmap(self, pixmap: int) -> None:
        request.FreePixmap(self._display, pixmap=pixmap)
        self._link.free_id(pixmap)

    def create_gc(self, drawable: int, **values: int) -> int:
        values["graphics_exposures"] = False
        return self._create(request.CreateGC, "cid", drawable=drawable, attrs=values)

    def change_gc(self, gc: int, **values: int) -> None:
        request.ChangeGC(self._display, gc=gc, attrs=values)

    def free_gc(self, gc: int) -> None:
        request.FreeGC(self._display, gc=gc)
        self._link.free_id(gc)

    def open_font(self, name: str) -> int:
        return self._create(request.OpenFont, "fid", name=name)

    def clear(self, window: int, box: Rect) -> None:
        if box.width > 0 and box.height > 0:  # To the server, 0 means "up to the edge".
            request.ClearArea(self._display, exposures=False, window=window, **box._asdict())

    def fill(self, drawable: int, gc: int, boxes: Iterable[Rect]) -> None:
        """Packed here, because the library takes its time over each rectangle."""
        solid = [box for box in boxes if box.width > 0 and box.height > 0]
        for at in range(0, len(solid), _MAX_RECTANGLES):
            packed = array("h", chain.from_iterable(solid[at : at + _MAX_RECTANGLES])).tobytes()
            self._link.send(_POLY_FILL_RECTANGLE, 0, struct.pack("=II", drawable, gc) + packed)

    def copy(self, source: int, box: Rect, target: int, gc: int, x: int, y: int) -> None:
        """Paint a part of a bitmap in the GC's foreground and background."""
        request.CopyPlane(
            self._display,
            src_drawable=source,
            dst_drawable=target,
            gc=gc,
            src_x=box.x,
            src_y=box.y,
            dst_x=x,
            dst_y=y,
            width=box.width,
            height=box.height,
            bit_plane=1,
        )

    def put_bitmap(self, drawable: int, gc: int, width: int, height: int, data: bytes) -> None:
        request.PutImage(
            self._display,
            format=X.XYBitmap,
            drawable=drawable,
            gc=gc,
            width=width,
            height=height,
            dst_x=0,
            dst_y=0,
            left_pad=0,
            depth=1,
            data=data,
        )

    def text(self, drawable: int, gc: int, x: int, baseline: int, text: str) -> None:
        """At most 255 characters, on their background."""
        codes = [min(ord(character), 0xFFFD) for character in text]
        wide = max(codes) > 0xFF
        kind, string = (request.ImageText16, codes) if wide else (request.ImageText8, bytes(codes))
        kind(self._display, drawable=drawable, gc=gc, x=x, y=baseline, string=string)

    def _create(self, kind: Any, id_field: str, **fields: object) -> int:
        resource = self._link.new_id()
        kind(self._display, **{id_field: resource}, **fields)
        return resource
