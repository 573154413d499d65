"""Painting with colours, pictures and text, from what is kept on the server."""

from functools import cache
from typing import NamedTuple

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.drawing.palettes import Palette
from xdemineur_py.x11.drawing.pictures import Picture, packed, sheet_rows, zoomed
from xdemineur_py.x11.drawing.text import CHARACTER_WIDTH, LINE_HEIGHT, Lettering
from xdemineur_py.x11.protocol.values import STIPPLED


class Style(NamedTuple):
    palette: Palette
    scale: float

    def px(self, length: float) -> int:
        return int(length * self.scale + 0.5)

    @property
    def text_zoom(self) -> int:
        return int(self.scale + 0.5)

    @property
    def picture_zoom(self) -> float:
        """In halves, the finest steps that keep pixel art regular."""
        return int(self.scale * 2 + 0.1) / 2

    @property
    def line(self) -> int:
        return LINE_HEIGHT * self.text_zoom

    def text_width(self, characters: int) -> int:
        return characters * CHARACTER_WIDTH * self.text_zoom


class Canvas:
    """There are only so many colours, sheets and zooms, so nothing here is ever freed."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.server = server = connection.server
        self.pixel = cache(connection.colours.pixel)
        self.sheet = cache(self._sheet)
        bitmap = server.create_pixmap(1, 1, 1)
        self.lettering = Lettering(server, bitmap)
        self.stencil = server.create_gc(server.screen.root, fill_style=STIPPLED)
        self._bitmap_gc = server.create_gc(bitmap, foreground=1, background=0)

    def gc(self, ink: int, paper: int = 0) -> int:
        return self.lettering.gc(self.pixel(ink), self.pixel(paper))

    def bitmap(self, rows: list[str]) -> int:
        size = len(rows[0]), len(rows)
        bitmap = self.server.create_pixmap(*size, 1)
        self.server.put_bitmap(
            bitmap, self._bitmap_gc, *size, packed(rows, self.server.bitmap_format)
        )
        return bitmap

    def _sheet(self, name: str, zoom: float) -> int:
        return self.bitmap(zoomed(sheet_rows(name), zoom))


class Pen(NamedTuple):
    canvas: Canvas
    drawable: int
    style: Style

    @property
    def palette(self) -> Palette:
        return self.style.palette

    def fill(self, colour: int, *boxes: Rect) -> None:
        self.canvas.server.fill(self.drawable, self.canvas.gc(colour), boxes)

    def outline(self, colour: int, box: Rect, width: int) -> None:
        across, down = box._replace(height=width), box._replace(width=width)
        far = across._replace(y=box.bottom - width), down._replace(x=box.right - width)
        self.fill(colour, across, down, *far)

    def bevel(self, box: Rect, width: int, *, raised: bool) -> None:
        top_left, bottom_right = [], []
        for ring in map(box.inset, range(width)):
            top_left += [ring._replace(height=1), ring._replace(width=1)]
            bottom_right += [
                Rect(ring.x + 1, ring.bottom - 1, ring.width - 1, 1),
                Rect(ring.right - 1, ring.y + 1, 1, ring.height - 1),
            ]
        light, shadow = self.palette.light, self.palette.shadow
        self.fill(light if raised else shadow, *top_left)
        self.fill(shadow if raised else light, *bottom_right)

    def picture(self, picture: Picture, colour: int, within: Rect) -> None:
        """In the middle of the box, over what is there."""
        canvas, zoom = self.canvas, self.style.picture_zoom
        box = within.centred(*picture.size(zoom))
        canvas.server.change_gc(
            canvas.stencil,
            foreground=canvas.pixel(colour),
            stipple=canvas.sheet(picture.sheet, zoom),
            tile_stipple_x_origin=box.x,
            tile_stipple_y_origin=box.y - picture.frame * box.height,
        )
        canvas.server.fill(self.drawable, canvas.stencil, [box])

    def stamp(self, picture: Picture, ink: int, paper: int, x: int, y: int) -> None:
        """A picture with its background, in one small request."""
        canvas, zoom = self.canvas, self.style.picture_zoom
        width, height = picture.size(zoom)
        frame = Rect(0, picture.frame * height, width, height)
        sheet = canvas.sheet(picture.sheet, zoom)
        canvas.server.copy(sheet, frame, self.drawable, canvas.gc(ink, paper), x, y)

    def text(self, text: str, ink: int, paper: int, within: Rect, align: float = 0) -> None:
        """As much as fits, on a box already filled with `paper`. `align` is 0 left to 1 right."""
        style, pixel = self.style, self.canvas.pixel
        text = text[: max(within.width // style.text_width(1), 0)]
        x = within.x + int((within.width - style.text_width(len(text))) * align)
        y = within.y + (within.height - style.line + 1) // 2
        if text.strip():
            write = self.canvas.lettering.write
            write(self.drawable, x, y, text, pixel(ink), pixel(paper), style.text_zoom)
