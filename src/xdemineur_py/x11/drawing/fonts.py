"""The system's outline fonts: found by fontconfig, and turned into pixels by FreeType."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from xdemineur_py.ui.text.wrapping import cells

_PATIENCE = 3  # Seconds. fontconfig is slow only while it builds its cache.
# The best monospace font, and then each font that adds characters to those before it.
_FC_MATCH = "fc-match", "--sort", "--format", "%{index} %{file}\n", "monospace:outline=true"
_POINT = 64  # FreeType measures in sixty-fourths of a pixel.


class Fonts:
    """`freetype` is the module, which fails to load on a system without its library."""

    def __init__(self, freetype: Any, files: list[tuple[bytes, int]]) -> None:
        self._freetype, self._files = freetype, files
        self._open = cache(self._face)
        self._main = next(self._faces())
        self._ems_per_cell = self._main.units_per_EM / self._advance(self._main, "0")

    def coverage(self, letter: str, cell: int, height: int, baseline: int) -> list[bytearray]:
        """Rows of ink from 0 to 255, for a character and the marks that combine with it."""
        width = cells(letter) * cell
        rows = [bytearray(width) for _ in range(height)]
        face = next((it for it in self._faces() if it.get_char_index(letter[0])), self._main)
        with suppress(self._freetype.FT_Exception):  # A damaged glyph stays blank.
            # A font for another script is seldom monospace, so its glyph may have to shrink.
            advance = self._advance(face, letter[0]) / face.units_per_EM
            size = min(self._ems_per_cell * cell, width / advance)
            face.set_char_size(round(size * _POINT))
            left = round((width - advance * size) / 2)
            for character in letter[0] + "".join(filter(face.get_char_index, letter[1:])):
                glyph = self._rendered(face, character)
                # A mark with no advance hangs back from the end of its letter.
                x = left + glyph.bitmap_left + (0 if glyph.advance.x else round(advance * size))
                _paint(rows, glyph.bitmap, x, baseline - glyph.bitmap_top)
        return rows

    def _faces(self) -> Iterator[Any]:
        return filter(None, (self._open(*file) for file in self._files))

    def _face(self, path: bytes, index: int) -> Any:
        try:
            face = self._freetype.Face(os.fsdecode(path), index)
        except (self._freetype.FT_Exception, OSError, ValueError):
            return None
        return face if face.is_scalable else None

    def _advance(self, face: Any, character: str) -> int:
        """In the font's own units."""
        face.load_char(character, self._freetype.FT_LOAD_NO_SCALE)
        return int(face.glyph.advance.x or face.units_per_EM)

    def _rendered(self, face: Any, character: str) -> Any:
        flags = self._freetype
        face.load_char(
            character, flags.FT_LOAD_RENDER | flags.FT_LOAD_NO_BITMAP | flags.FT_LOAD_TARGET_LIGHT
        )
        return face.glyph


def system_fonts() -> Fonts | None:
    """None where fontconfig, FreeType or a usable font is missing."""
    try:
        listing = subprocess.run(
            _FC_MATCH, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=True
        )
        import freetype
    except (OSError, subprocess.SubprocessError, ImportError, RuntimeError):
        return None
    lines = (line.partition(b" ") for line in listing.stdout.splitlines())
    try:
        return Fonts(freetype, [(path, int(index)) for index, _, path in lines if index.isdigit()])
    except (StopIteration, freetype.FT_Exception):
        return None


def _paint(rows: list[bytearray], bitmap: Any, left: int, top: int) -> None:
    """Over what is there, and cut off at the edges."""
    ink, pitch = bytes(bitmap.buffer), bitmap.pitch
    start, stop = max(left, 0), min(left + bitmap.width, len(rows[0]))
    for y in range(max(top, 0), min(top + bitmap.rows, len(rows)) if start < stop else 0):
        at = (y - top) * pitch - left
        rows[y][start:stop] = bytes(map(max, rows[y][start:stop], ink[at + start : at + stop]))
