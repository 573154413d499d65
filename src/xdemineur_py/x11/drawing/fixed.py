"""Text where the system has no outline font: `fixed`, sharp at any whole zoom.

The server cannot scale that font, so it is made to stretch the glyphs itself, a row or a column
of pixels at a time. That takes no round trip.
"""

from functools import cached_property

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing.brushes import Brushes
from xdemineur_py.x11.drawing.style import FIXED_ASCENT, FIXED_CELL, FIXED_LINE, Style

_MAX_CHARACTERS = 255
_ASCII = "".join(map(chr, range(0x20, 0x7F)))
_UNICODE_FONT = "-misc-fixed-medium-r-semicondensed--13-120-75-75-c-60-iso10646-1"


class FixedLettering:
    def __init__(self, brushes: Brushes) -> None:
        self._brushes, self._graphics = brushes, brushes.graphics
        self._glyphs: dict[tuple[str, int], tuple[int, Rect]] = {}

    def write(
        self, drawable: int, style: Style, x: int, y: int, text: str, ink: int, paper: int
    ) -> None:
        zoom, gc = style.unit, self._brushes.plain(ink, paper)
        new = [it for it in dict.fromkeys(_ASCII + text) if (it, zoom) not in self._glyphs]
        for at in range(0, len(new), _MAX_CHARACTERS):
            self._stretch("".join(new[at : at + _MAX_CHARACTERS]), zoom)
        for character in text:
            width = style.width_of(character)
            if width and character != " ":
                sheet, glyph = self._glyphs[character, zoom]
                self._graphics.copy(sheet, glyph, drawable, gc, x, y)
            x += width

    @cached_property
    def _unicode_font(self) -> int:
        return self._graphics.open_font(_UNICODE_FONT)

    def _stretch(self, text: str, zoom: int) -> None:
        graphics = self._graphics
        gc = self._brushes.on_bitmaps(font=self._unicode_font if max(text) > "\xff" else 0)
        width, height = FIXED_CELL * zoom, FIXED_LINE * zoom
        length, depth = FIXED_CELL * len(text), height * len(text)
        sizes = (length, FIXED_LINE), (length, height), (FIXED_CELL, depth), (width, depth)
        line, tall, stack, glyphs = (graphics.create_pixmap(*size, 1) for size in sizes)

        graphics.text(line, gc, 0, FIXED_ASCENT, " " * len(text))  # A new pixmap holds rubbish.
        graphics.text(line, gc, 0, FIXED_ASCENT, text)
        for y in range(height):
            graphics.copy(line, Rect(0, y // zoom, length, 1), tall, gc, 0, y)
        for index, character in enumerate(text):
            glyph = Rect(index * FIXED_CELL, 0, FIXED_CELL, height)
            graphics.copy(tall, glyph, stack, gc, 0, index * height)
            self._glyphs[character, zoom] = glyphs, Rect(0, index * height, width, height)
        for x in range(width):
            graphics.copy(stack, Rect(x // zoom, 0, 1, depth), glyphs, gc, x, 0)
        for scratch in (line, tall, stack):
            graphics.free_pixmap(scratch)
