"""What is on show, a game or a page, and what an input means there."""

from typing import TYPE_CHECKING

from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.decoder import Input
from xdemineur_py.terminal.game_view import draw_game, field_room
from xdemineur_py.terminal.mouse import Mouse
from xdemineur_py.terminal.mouse_reports import ButtonReport, WheelReport
from xdemineur_py.ui.events import Event, Key, Scroll, Stroke
from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.viewport import Room

if TYPE_CHECKING:
    from xdemineur_py.terminal.page_view import PageView

_WHEEL_STEP = 3  # Squares, or lines of a page.
_PAGE_TURNS = {"PageUp": -1, "PageDown": 1}


class Display:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._mouse = Mouse(canvas)
        self._page: PageView | None = None

    def room(self) -> Room:
        return field_room(self._canvas)

    def show(self, frame: Frame) -> None:
        self._lay_out(frame)
        self._canvas.send()

    def events(self, received: Input, frame: Frame) -> list[Event]:
        """None where the input only scrolls a page, which is the terminal's own affair."""
        match received:
            case ButtonReport(stroke):
                if stroke is not Stroke.MOVE:
                    self._lay_out(frame)  # What came just before may have changed what lies there.
                return self._mouse.events(received)
            case WheelReport(right, down):
                if page := self._scrolling_page(frame):
                    page.scroll(down * _WHEEL_STEP)
                return [] if frame.page else [Scroll(right * _WHEEL_STEP, down * _WHEEL_STEP)]
            case Key(name) if name in _PAGE_TURNS and (page := self._scrolling_page(frame)):
                page.scroll(_PAGE_TURNS[name] * page.height)
                return []
            case _:
                return [received]

    def _scrolling_page(self, frame: Frame) -> "PageView | None":
        if not frame.page:
            return None
        self._lay_out(frame)
        return self._page if self._page and self._page.scrolls else None

    def _lay_out(self, frame: Frame) -> None:
        self._canvas.begin(frame.theme)
        if not frame.page:
            self._page = None
            draw_game(self._canvas, frame)
            return
        from xdemineur_py.terminal.page_view import PageView

        if not (self._page and self._page.title == frame.page.title):
            self._page = PageView(frame.page.title)
        self._page.draw(self._canvas, frame.page)
