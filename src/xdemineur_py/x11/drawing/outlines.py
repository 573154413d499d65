"""Smooth text by core requests alone, as an untrusted connection has no RENDER.

A glyph is uploaded once, as a stack of masks: the top one holds every pixel with a little ink, and
the bottom one only those full of it. A line is put together from those stacks on the server. Each
of its masks then stencils one shade, from near the paper's colour to the ink's.
"""

import unicodedata

from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import cells
from xdemineur_py.x11.drawing.brushes import Brushes
from xdemineur_py.x11.drawing.fonts import Fonts
from xdemineur_py.x11.drawing.style import FIXED_ASCENT, Style

SHADES = 5

_GLYPHS_A_SHEET = 16  # So that an upload is one request, at any scale.
_THRESHOLDS = [round(256 * (shade + 0.5) / SHADES) for shade in range(SHADES)]
_TO_BITS = [b"0" * least + b"1" * (256 - least) for least in _THRESHOLDS]


class OutlineLettering:
    def __init__(self, brushes: Brushes, fonts: Fonts) -> None:
        self._brushes, self._graphics, self._fonts = brushes, brushes.graphics, fonts
        self._glyphs: dict[tuple[str, int, int], tuple[int, Rect]] = {}

    def write(
        self, drawable: int, style: Style, x: int, y: int, text: str, ink: int, paper: int
    ) -> None:
        letters, brushes = letters_of(text), self._brushes
        if not letters:
            return
        self._upload(letters, style)
        box = Rect(x, y, style.width_of("".join(letters)), style.line)
        stack = self._stack(letters, style, box.width)
        if brushes.can_blend:
            for shade in range(SHADES):
                colour = _blend(paper, ink, (shade + 1) / SHADES)
                brushes.stencil(drawable, box, colour, stack, shade * box.height)
        else:
            brushes.stencil(drawable, box, ink, stack, (SHADES - 1) // 2 * box.height)
        self._graphics.free_pixmap(stack)

    def _stack(self, letters: list[str], style: Style, width: int) -> int:
        graphics, whole = self._graphics, Rect(0, 0, width, SHADES * style.line)
        stack, x = graphics.create_pixmap(whole.width, whole.height, 1), 0
        graphics.fill(stack, self._brushes.on_bitmaps(0), [whole])
        for letter in letters:
            if letter != " ":
                sheet, glyph = self._glyphs[letter, style.cell, style.line]
                graphics.copy(sheet, glyph, stack, self._brushes.on_bitmaps(), x, 0)
            x += style.width_of(letter)
        return stack

    def _upload(self, letters: list[str], style: Style) -> None:
        size = style.cell, style.line
        new = [it for it in dict.fromkeys(letters) if it != " " and (it, *size) not in self._glyphs]
        for at in range(0, len(new), _GLYPHS_A_SHEET):
            batch = new[at : at + _GLYPHS_A_SHEET]
            rows = masks(self._fonts, batch, style)
            sheet, x = self._brushes.bitmap(rows), 0
            for letter in batch:
                glyph = Rect(x, 0, style.width_of(letter), len(rows))
                self._glyphs[letter, *size], x = (sheet, glyph), glyph.right


def letters_of(text: str) -> list[str]:
    """Each character that takes room, with the marks that follow it."""
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if cells(character):
            letters.append(character)
        elif letters and unicodedata.category(character) != "Cf":
            letters[-1] += character
    return letters


def masks(fonts: Fonts, letters: list[str], style: Style) -> list[str]:
    """Rows of "0" and "1": the letters side by side, and their masks one below the other."""
    baseline = round(style.line * 0.76) if style.outline_text else FIXED_ASCENT
    glyphs = [fonts.coverage(letter, style.cell, style.line, baseline) for letter in letters]
    rows = [b"".join(parts) for parts in zip(*glyphs, strict=True)]
    return [row.translate(table).decode() for table in _TO_BITS for row in rows]


def _blend(start: int, end: int, share: float) -> int:
    pairs = zip(start.to_bytes(3), end.to_bytes(3), strict=True)
    return int.from_bytes(round(one + (other - one) * share) for one, other in pairs)
