"""The only module that knows python-xlib. No method here waits for the server, except `wait`.

`Xlib.display.Display` spends sixteen round trips on extensions that the game has no use for,
so this builds on the layer below it. That leans on internals, hence the pinned version.
"""

import socket
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

from Xlib import X, error
from Xlib.protocol import display, request, rq

from xdemineur_py.play.front import DisconnectedError
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.protocol.authority import PROTOCOL
from xdemineur_py.x11.protocol.values import BitmapFormat, Event, EventType, Screen

Value = TypeVar("Value")

_MAX_RECTANGLES = 2000  # Every server takes requests of 16 KB.
_MAX_PROPERTY_WORDS = 1 << 18
_RESOURCE_MANAGER = 23
_ERRORS = dict(error.xerror_class)
_MISSING_FONT = (X.BadName, X.BadFont)  # Asking is quicker than asking whether one may.


class RefusedError(Exception):
    pass


class _PackedRectangles(rq.Request):  # type: ignore[misc]
    """PolyFillRectangle, without the library's slow packing of each rectangle."""

    _request = rq.Struct(
        rq.Opcode(70),
        rq.Pad(1),
        rq.RequestLength(),
        rq.Drawable("drawable"),
        rq.GC("gc"),
        rq.Binary("rectangles"),
    )


class _Display(display.Display):  # type: ignore[misc]
    def __init__(self, connection: socket.socket, cookie: bytes | None) -> None:
        self.resource_classes: dict[str, type] = {}  # Resources stay plain numbers.
        self.error_classes = _ERRORS
        library_way = display.connect
        display.connect = SimpleNamespace(
            get_display=lambda _: ("", None, "", 0, 0),
            get_socket=lambda *_: connection,
            get_auth=lambda *_: (b"", b"") if cookie is None else (PROTOCOL, cookie),
        )
        try:
            super().__init__()
        except error.DisplayConnectionError as refusal:
            raise RefusedError(bytes(refusal.msg).decode("latin-1").strip()) from refusal
        finally:
            display.connect = library_way


class Reply(Generic[Value]):
    """An answer that is on its way. Asking for several before the first `wait` costs one trip."""

    def __init__(self, asked: Any, read: Callable[[Any], Value], on_error: Value) -> None:
        self._asked, self._read, self._on_error = asked, read, on_error

    @property
    def arrived(self) -> bool:
        return self._asked._data is not None or self._asked._error is not None

    def wait(self) -> Value:
        try:
            self._asked.reply()
        except error.XError:
            return self._on_error
        return self._read(self._asked)


class Server:
    def __init__(self, connection: socket.socket, cookie: bytes | None, screen: int) -> None:
        self._display = _Display(connection, cookie)
        self._display.set_error_handler(self._note_error)
        connection.setblocking(False)  # A server that stops reading must not stop the game.
        self.fileno = connection.fileno()
        self.errors: list[str] = []
        info = self._display.info
        if screen >= len(info.roots):
            raise RefusedError(f"the server has no screen {screen}")
        self.screen = _screen(info.roots[screen])
        self.bitmap_format = BitmapFormat(
            info.bitmap_format_scanline_unit // 8,
            info.bitmap_format_scanline_pad // 8,
            info.bitmap_format_bit_order == X.MSBFirst,
            info.image_byte_order == X.MSBFirst,
        )
        self._colormap = info.roots[screen].default_colormap

    # Traffic

    @property
    def congested(self) -> bool:
        return bool(self._display.data_send)

    @property
    def has_events(self) -> bool:
        return bool(self._display.event_queue)

    def exchange(self) -> None:
        """Send what the socket will take, and read what has come."""
        try:
            self._display.flush()
        except error.ConnectionClosedError as closed:
            raise DisconnectedError("the connection to the display was lost") from closed

    def take_events(self) -> list[Event]:
        events, self._display.event_queue = self._display.event_queue, []
        return [_event(event._data) for event in events]

    # Questions

    def atom(self, name: str) -> Reply[int]:
        asked = request.InternAtom(self._display, True, only_if_exists=False, name=name)
        return Reply(asked, lambda reply: reply.atom, 0)

    def colour(self, rgb: Sequence[int]) -> Reply[int | None]:
        red, green, blue = (part * 257 for part in rgb)
        asked = request.AllocColor(
            self._display, True, cmap=self._colormap, red=red, green=green, blue=blue
        )
        return Reply(asked, lambda reply: reply.pixel, None)

    def resources(self) -> Reply[bytes]:
        asked = request.GetProperty(
            self._display,
            True,
            delete=False,
            window=self._display.info.roots[0].root,
            property=_RESOURCE_MANAGER,
            type=X.AnyPropertyType,
            long_offset=0,
            long_length=_MAX_PROPERTY_WORDS,
        )
        return Reply(asked, lambda reply: bytes(reply.value[1]) if reply.value else b"", b"")

    def keysyms(self) -> Reply[dict[int, Sequence[int]]]:
        first, last = self._display.info.min_keycode, self._display.info.max_keycode
        asked = request.GetKeyboardMapping(
            self._display, True, first_keycode=first, count=last - first + 1
        )
        return Reply(asked, lambda reply: dict(enumerate(reply.keysyms, first)), {})

    def modifiers(self) -> Reply[Sequence[Sequence[int]]]:
        asked = request.GetModifierMapping(self._display, True)
        return Reply(asked, lambda reply: reply.keycodes, [])

    # Windows

    def create_window(self, parent: int, box: Rect, **attributes: int) -> int:
        same = dict.fromkeys(("depth", "visual", "window_class"), X.CopyFromParent)
        fields = {"parent": parent, "border_width": 0, "attrs": attributes}
        return self._create(request.CreateWindow, "wid", **box._asdict(), **same, **fields)

    def change_window(self, window: int, **attributes: int) -> None:
        request.ChangeWindowAttributes(self._display, window=window, attrs=attributes)

    def configure_window(self, window: int, **geometry: int) -> None:
        request.ConfigureWindow(self._display, window=window, attrs=geometry)

    def map_window(self, window: int) -> None:
        request.MapWindow(self._display, window=window)

    def destroy_window(self, window: int) -> None:
        # Its number is never used again, so a late event cannot be taken for a newer window's.
        request.DestroyWindow(self._display, window=window)
        self._display.free_resource_id(window)
        self._display.last_resource_id += 1

    def set_property(self, window: int, name: int, kind: int, value: bytes | Iterable[int]) -> None:
        data = (8, value) if isinstance(value, bytes) else (32, [n & 0xFFFFFFFF for n in value])
        request.ChangeProperty(
            self._display,
            mode=X.PropModeReplace,
            window=window,
            property=name,
            type=kind,
            data=data,
        )

    # Drawing

    def create_pixmap(self, width: int, height: int, depth: int) -> int:
        size = {"width": width, "height": height, "depth": depth}
        return self._create(request.CreatePixmap, "pid", drawable=self.screen.root, **size)

    def free_pixmap(self, pixmap: int) -> None:
        request.FreePixmap(self._display, pixmap=pixmap)
        self._display.free_resource_id(pixmap)

    def create_gc(self, drawable: int, **values: int) -> int:
        values["graphics_exposures"] = False
        return self._create(request.CreateGC, "cid", drawable=drawable, attrs=values)

    def change_gc(self, gc: int, **values: int) -> None:
        request.ChangeGC(self._display, gc=gc, attrs=values)

    def free_gc(self, gc: int) -> None:
        request.FreeGC(self._display, gc=gc)
        self._display.free_resource_id(gc)

    def open_font(self, name: str) -> int:
        return self._create(request.OpenFont, "fid", name=name)

    def clear(self, window: int, box: Rect) -> None:
        if box.width > 0 and box.height > 0:  # To the server, 0 means "up to the edge".
            request.ClearArea(self._display, exposures=False, window=window, **box._asdict())

    def fill(self, drawable: int, gc: int, boxes: Iterable[Rect]) -> None:
        solid = [box for box in boxes if box.width > 0 and box.height > 0]
        for at in range(0, len(solid), _MAX_RECTANGLES):
            packed = array("h", chain.from_iterable(solid[at : at + _MAX_RECTANGLES])).tobytes()
            _PackedRectangles(self._display, drawable=drawable, gc=gc, rectangles=packed)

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
        resource: int = self._display.allocate_resource_id()
        kind(self._display, **{id_field: resource}, **fields)
        return resource

    def _note_error(self, failure: Any, _: object) -> None:
        if failure.code not in _MISSING_FONT:
            self.errors.append(f"{type(failure).__name__} from request {failure.major_opcode}")


def _screen(root: Any) -> Screen:
    visuals = (visual for depth in root.allowed_depths for visual in depth.visuals)
    visual = next(visual for visual in visuals if visual.visual_id == root.root_visual)
    masks = (visual.red_mask, visual.green_mask, visual.blue_mask)
    return Screen(
        root.root,
        root.width_in_pixels,
        root.height_in_pixels,
        root.root_depth,
        masks if visual.visual_class == X.TrueColor else None,
        root.black_pixel,
        root.white_pixel,
    )


def _event(fields: dict[str, Any]) -> Event:
    if "event_x" in fields:
        fields["x"], fields["y"] = fields["event_x"], fields["event_y"]
    if fields["type"] == EventType.CLIENT_MESSAGE:
        fields["atom"] = fields["data"][1][0]
    return Event._make(fields.get(name, 0) for name in Event._fields)
