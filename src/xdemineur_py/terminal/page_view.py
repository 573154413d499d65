"""A page in its frame. It has the screen to itself, and scrolls if that is too low."""

from xdemineur_py.play.pages.page import Page, Spot
from xdemineur_py.terminal.bars import key_entry, key_line
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.page_rows import lay_out
from xdemineur_py.terminal.spans import BOLD, Line, Span
from xdemineur_py.ui.pages.rows import WIDTH
from xdemineur_py.ui.rect import Rect

_AROUND = 3  # Lines: the frame, and the keys.
_FULL_HEIGHT = 24  # Pages hang from where the tallest would, so that their tabs stay put.


class PageView:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.height = 1
        self.scrolls = False
        self._first = 0  # The line at the top.
        self._followed: tuple[Spot, int] | None = None

    def draw(self, canvas: Canvas) -> None:
        width = max(min(canvas.width - 4, WIDTH), 1)
        lines, (caret_x, caret_y) = lay_out(self.page, canvas.skin, width)
        self.height = max(min(len(lines), canvas.height - _AROUND), 1)
        self.scrolls = self.height < len(lines)
        self._follow(caret_y)
        first = self._first = max(min(self._first, len(lines) - self.height), 0)
        top = max((canvas.height - max(_FULL_HEIGHT, self.height + _AROUND)) // 2, 0) + 1
        box = Rect((canvas.width - width) // 2 - 1, top, width + 2, self.height)
        canvas.frame(box, more=(first > 0, first + self.height < len(lines), False, False))
        canvas.put(box.x + 1, top - 1, [Span(f" {self.page.title} ", BOLD)])
        for y, line in enumerate(lines[first : first + self.height], top):
            canvas.put(box.x + 1, y, line, width)
        canvas.centre(top + self.height + 1, self._keys(canvas.width))
        caret = box.x + 1 + caret_x, top + caret_y - first
        if self.page.typing and box.contains(*caret):
            canvas.caret = caret

    def scroll(self, down: int) -> None:
        self._first += down

    def _follow(self, line: int) -> None:
        """Bring the focus into view when it moves, but let the player scroll away from it."""
        if self._followed != (self.page.focus, self.height):
            self._followed = self.page.focus, self.height
            self._first = min(max(self._first, line - self.height + 1), line)

    def _keys(self, room: int) -> Line:
        entries = [
            key_entry("Arrows", "Move"),
            key_entry("Return", "Choose"),
            *[key_entry("PageDown", "More")] * self.scrolls,
            key_entry("Escape", "Close", self.page.app.close_page),
        ]
        return key_line(entries, room)
