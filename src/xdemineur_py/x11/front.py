"""The loop: drain the events, draw what changed, send once, save, and sleep."""

import signal

from xdemineur_py.play.app import App
from xdemineur_py.play.waiter import Waiter, soonest
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.drawing.canvas import Canvas
from xdemineur_py.x11.input.dispatcher import Dispatcher
from xdemineur_py.x11.windows.main import MainWindow
from xdemineur_py.x11.windows.placement import Placement


class WindowFront:
    def __init__(self, connection: Connection, placement: Placement | None) -> None:
        self._canvas = Canvas(connection)
        self._placement = placement

    def run(self, app: App, waiter: Waiter) -> None:
        loop = _Loop(self._canvas, app, MainWindow(self._canvas, app, self._placement), waiter)
        while app.running:
            loop.turn()


class _Loop:
    def __init__(self, canvas: Canvas, app: App, window: MainWindow, waiter: Waiter) -> None:
        self._canvas, self._server = canvas, canvas.server
        self._app, self._window, self._waiter = app, window, waiter
        self._input = Dispatcher(canvas.connection, app, window)
        self._reported: set[str] = set()

    def turn(self) -> None:
        app, server = self._app, self._server
        server.exchange()
        self._input.dispatch(server.take_events())
        if not app.running:
            return
        self._report_errors()
        if touch := self._input.pointer.touch:
            touch.advance()
        app.advance()
        more = self._draw_and_settle() or server.has_events or self._input.has_work
        due_ms = 0 if more else soonest(app.due_ms, touch.due_ms if touch else None)
        writing = [server.fileno] if server.congested else []
        if signal.SIGTSTP in self._waiter.wait([server.fileno], writing, due_ms):
            app.set_iconified(True)
            self._draw_and_settle()
            self._waiter.suspend()
            app.set_iconified(not self._input.mapped)

    def _draw_and_settle(self) -> bool:
        # While the link is full nothing is queued: a later turn draws the difference.
        if not self._server.congested:
            self._draw()
            self._server.exchange()
        return (self._window.surface.exposed or self._app.session.unsaved) and self._app.settle()

    def _draw(self) -> None:
        pointer = self._input.pointer
        sunk = (pointer.touch or pointer.hand).sunk
        self._window.draw(sunk, pointer.pressed, startled=pointer.hand.pressing)
        self._input.unveiling.drawn()
        self._draw_dialog()

    def _draw_dialog(self) -> None:
        page, dialog = self._app.page, self._input.dialog
        if dialog and dialog.page is not page:
            self._server.destroy_window(dialog.id)
            dialog = None
        if page and not dialog:
            from xdemineur_py.x11.windows.dialog import Dialog

            dialog = Dialog(self._canvas, page, self._window)
        self._input.dialog = dialog
        if dialog:
            dialog.draw()

    def _report_errors(self) -> None:
        for error in set(self._server.errors) - self._reported:
            self._reported.add(error)
            self._app.warn(f"X error: {error}")
        self._server.errors.clear()
