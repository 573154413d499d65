"""What is on the screen, a game or a page, and which part of it an event is for."""

from xdemineur_py.play.app import App
from xdemineur_py.play.hand import Hand
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.events import Button, Event, Focus, Key, Stroke, Wheel
from xdemineur_py.terminal.field_view import FieldView
from xdemineur_py.terminal.game_view import draw_game
from xdemineur_py.terminal.page_view import PageView
from xdemineur_py.terminal.pointer import Pointer

_WHEEL_STEP = 3  # Squares, or lines of a page.
_PAGE_TURNS = {"PageUp": -1, "PageDown": 1}


class Screen:
    def __init__(self, app: App, canvas: Canvas) -> None:
        self._app = app
        self._canvas = canvas
        self._field = FieldView(app.scene.game.board)
        self._hand = Hand(app)
        self._pointer = Pointer(self._hand, canvas, self._field)
        self._last_page: PageView | None = None

    def show(self) -> None:
        self._draw()
        self._canvas.send()

    def handle(self, event: Event) -> None:
        page = self._page()
        match event:
            case Key(name) if page and page.scrolls and name in _PAGE_TURNS:
                page.scroll(_PAGE_TURNS[name] * page.height)
            case Key(name, text):
                self._app.key(name, text)
            case Focus(gained):
                self._app.set_focused(gained)
            case Wheel(_, down) if page:
                page.scroll(down * _WHEEL_STEP)
            case Wheel(right, down):
                self._field.scroll(right * _WHEEL_STEP, down * _WHEEL_STEP)
            case Button(stroke):
                if stroke is not Stroke.DRAG:
                    self._draw()  # What came just before may have changed what lies under it.
                self._pointer.handle(event)

    def _draw(self) -> None:
        app = self._app
        app.session.cursor_shown = True  # Here the keys come first, so it shows from the start.
        self._canvas.begin(app.preferences.theme)
        if page := self._page():
            page.draw(self._canvas)
        else:
            draw_game(self._canvas, app, self._field, self._hand.sunk)

    def _page(self) -> PageView | None:
        page = self._app.page
        if not (self._last_page and self._last_page.page is page):
            self._last_page = PageView(page) if page else None
        return self._last_page
