"""Text in the one font that every server has, sharp at any whole zoom.

The server cannot scale that font, so it is made to stretch the glyphs itself, a row or a column
of pixels at a time. That takes no round trip.
"""

from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.protocol.server import Server

CHARACTER_WIDTH, LINE_HEIGHT = 6, 13

_ASCENT = 11
_MAX_CHARACTERS = 255
_ASCII = "".join(map(chr, range(0x20, 0x7F)))
_UNICODE_FONT = "-misc-fixed-medium-r-semicondensed--13-120-75-75-c-60-iso10646-1"


class Lettering:
    def __init__(self, server: Server, bitmap: int) -> None:
        self._server = server
        self._bitmap = bitmap  # Any drawable of depth 1.
        self._font = server.open_font("fixed")
        self._unicode_font: int | None = None
        self._gcs: dict[tuple[int, int, int, bool], int] = {}
        self._glyphs: dict[tuple[str, int], tuple[int, Rect]] = {}

    def gc(self, ink: int, paper: int, text: str = "") -> int:
        """For painting text or bitmaps on windows, in these two pixel values."""
        return self._gc(self._server.screen.root, ink, paper, text)

    def write(
        self, drawable: int, x: int, y: int, text: str, ink: int, paper: int, zoom: int
    ) -> None:
        text = text[:_MAX_CHARACTERS]
        if zoom == 1:
            self._server.text(drawable, self.gc(ink, paper, text), x, y + _ASCENT, text)
            return
        if any((character, zoom) not in self._glyphs for character in text):
            wanted = dict.fromkeys(_ASCII + text)
            self._stretch([it for it in wanted if (it, zoom) not in self._glyphs], zoom)
        for index, character in enumerate(text):
            if character != " ":
                sheet, glyph = self._glyphs[character, zoom]
                left = x + index * CHARACTER_WIDTH * zoom
                self._server.copy(sheet, glyph, drawable, self.gc(ink, paper), left, y)

    def _gc(self, drawable: int, ink: int, paper: int, text: str) -> int:
        beyond_latin = max(text, default="") > "\xff"
        key = drawable, ink, paper, beyond_latin
        if key not in self._gcs:
            values = {"foreground": ink, "background": paper, "font": self._font}
            self._gcs[key] = self._server.create_gc(drawable, **values)
            if beyond_latin:  # Where the server lacks this font, the GC keeps `fixed`.
                self._unicode_font = self._unicode_font or self._server.open_font(_UNICODE_FONT)
                self._server.change_gc(self._gcs[key], font=self._unicode_font)
        return self._gcs[key]

    def _stretch(self, characters: list[str], zoom: int) -> None:
        server, text = self._server, "".join(characters[:_MAX_CHARACTERS])
        gc = self._gc(self._bitmap, 1, 0, text)
        width, height = CHARACTER_WIDTH * zoom, LINE_HEIGHT * zoom
        length, depth = CHARACTER_WIDTH * len(text), height * len(text)
        sizes = (length, LINE_HEIGHT), (length, height), (CHARACTER_WIDTH, depth), (width, depth)
        line, tall, stack, glyphs = (server.create_pixmap(*size, 1) for size in sizes)

        server.text(line, gc, 0, _ASCENT, " " * len(text))  # A new pixmap holds rubbish.
        server.text(line, gc, 0, _ASCENT, text)
        for y in range(height):
            server.copy(line, Rect(0, y // zoom, length, 1), tall, gc, 0, y)
        for index, character in enumerate(text):
            glyph = Rect(index * CHARACTER_WIDTH, 0, CHARACTER_WIDTH, height)
            server.copy(tall, glyph, stack, gc, 0, index * height)
            self._glyphs[character, zoom] = glyphs, Rect(0, index * height, width, height)
        for x in range(width):
            server.copy(stack, Rect(x // zoom, 0, 1, depth), glyphs, gc, x, 0)
        for scratch in (line, tall, stack):
            server.free_pixmap(scratch)
        if len(characters) > len(text):
            self._stretch(characters[len(text) :], zoom)
