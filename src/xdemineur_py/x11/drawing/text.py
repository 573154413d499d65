"""Which font writes a text.

At scale 1 it is `fixed`. Above that, and for the characters that `fixed` lacks, it is the system's
outline font. Where there is none it is `fixed` again, enlarged. Only the first costs any loading.
"""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from xdemineur_py.x11.drawing.brushes import Brushes
from xdemineur_py.x11.drawing.style import FIXED_ASCENT, Style

if TYPE_CHECKING:
    from xdemineur_py.x11.drawing.fixed import FixedLettering
    from xdemineur_py.x11.drawing.outlines import OutlineLettering

# Typographers' forms, which are not worth a second font in mid-sentence.
_PLAIN_FORMS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u202f", "''\"\"- ")
# ImageText takes 255 characters at most. An accent that follows a letter stays with it.
_RUNS = r"(?P<latin>[ -\xff]{1,255}(?![\u0300-\u036f]))|.[^ -\xff]*"


class Lettering:
    def __init__(self, brushes: Brushes) -> None:
        self._brushes = brushes

    @cached_property
    def outlines(self) -> "OutlineLettering | None":
        from xdemineur_py.x11.drawing.fonts import system_fonts
        from xdemineur_py.x11.drawing.outlines import OutlineLettering

        fonts = system_fonts()
        return OutlineLettering(self._brushes, fonts) if fonts else None

    def write(
        self, drawable: int, style: Style, x: int, y: int, text: str, ink: int, paper: int
    ) -> None:
        if style.outline_text and self.outlines:
            self.outlines.write(drawable, style, x, y, text, ink, paper)
        elif style.unit > 1:
            self._fixed.write(drawable, style, x, y, text.translate(_PLAIN_FORMS), ink, paper)
        else:
            for run, is_latin in _runs(text.translate(_PLAIN_FORMS)):
                if is_latin:
                    gc = self._brushes.plain(ink, paper)
                    self._brushes.graphics.text(drawable, gc, x, y + FIXED_ASCENT, run)
                else:
                    (self.outlines or self._fixed).write(drawable, style, x, y, run, ink, paper)
                x += style.width_of(run)

    @cached_property
    def _fixed(self) -> "FixedLettering":
        from xdemineur_py.x11.drawing.fixed import FixedLettering

        return FixedLettering(self._brushes)


def _runs(text: str) -> list[tuple[str, bool]]:
    """The text in parts, each with whether it is all Latin-1."""
    if max(text) <= "\xff" and len(text) <= 0xFF:
        return [(text, True)]
    return [(found[0], bool(found["latin"])) for found in re.finditer(_RUNS, text)]
