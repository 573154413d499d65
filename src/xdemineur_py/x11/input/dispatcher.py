"""From each event to whatever it concerns."""

from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from xdemineur_py.play.app import App
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.connection import Connection
from xdemineur_py.x11.input.focus_click import FocusClickFilter
from xdemineur_py.x11.input.pointer import Pointer
from xdemineur_py.x11.protocol.values import Event, EventType
from xdemineur_py.x11.windows.main import MainWindow

if TYPE_CHECKING:
    from xdemineur_py.x11.windows.dialog import Dialog

_GRAB_MODES = (1, 2)
_INFERIOR, _POINTER = 2, 5
_TIMED = (EventType.KEY_PRESS, EventType.BUTTON_PRESS, EventType.BUTTON_RELEASE)


class Dispatcher:
    def __init__(self, connection: Connection, app: App, window: MainWindow) -> None:
        self.pointer = Pointer(app, window)
        self.unveiling = FocusClickFilter(connection, window.minefield.window)
        self.dialog: Dialog | None = None
        self.mapped = False
        self._connection, self._app, self._window = connection, app, window
        self._queue: deque[Event] = deque()
        self._handlers: dict[int, Callable[[Event], None]] = {
            EventType.KEY_PRESS: self._key_press,
            EventType.KEY_RELEASE: connection.keyboard.release,
            EventType.BUTTON_PRESS: self._button_press,
            EventType.BUTTON_RELEASE: self._button_release,
            EventType.MOTION: self._motion,
            EventType.FOCUS_IN: self._focus,
            EventType.FOCUS_OUT: self._focus,
            EventType.EXPOSE: self._expose,
            EventType.DESTROY: self._close,
            EventType.UNMAP: self._map,
            EventType.MAP: self._map,
            EventType.CONFIGURE: self._configure,
            EventType.PROPERTY: self.unveiling.property_changed,
            EventType.CLIENT_MESSAGE: self._client_message,
            EventType.MAPPING: lambda _: connection.keyboard.refresh(),
        }

    @property
    def has_work(self) -> bool:
        """After a change of layout, a key and all that follows it wait for the new map."""
        queue, keyboard = self._queue, self._connection.keyboard
        return bool(queue) and (keyboard.ready or queue[0].type != EventType.KEY_PRESS)

    def dispatch(self, events: list[Event]) -> None:
        self._queue += events
        while self._app.running and self.has_work:
            event = self._queue.popleft()
            if handler := self._handlers.get(event.type):
                clock = self._app.session.clock
                with clock.at(event.time) if event.type in _TIMED else nullcontext():
                    handler(event)

    def _in_dialog(self, event: Event) -> "Dialog | None":
        dialog = self.dialog
        is_open = dialog and dialog.page is self._app.page
        return dialog if dialog and is_open and event.window == dialog.id else None

    def _in_main(self, event: Event) -> Event | None:
        """In the main window's coordinates. Such an event also tells where that window is."""
        window = self._window
        if event.window == window.minefield.window:  # Sent there by a script.
            field = window.arrangement.field
            return event._replace(x=event.x + field.x, y=event.y + field.y)
        if event.window != window.id:
            return None
        window.box = window.box._replace(x=event.root_x - event.x, y=event.root_y - event.y)
        return event

    def _key_press(self, event: Event) -> None:
        self._in_main(event)
        if key := self._connection.keyboard.press(event):
            self._app.key(key.name, key.text, repeated=key.repeated)

    def _button_press(self, event: Event) -> None:
        if dialog := self._in_dialog(event):
            dialog.press(event)
        elif press := self._in_main(event):
            self.pointer.press(press, field_was_hidden=self.unveiling.came_before(press))

    def _button_release(self, event: Event) -> None:
        if dialog := self._in_dialog(event):
            dialog.release(event)
        elif release := self._in_main(event):
            self.pointer.release(release)

    def _motion(self, event: Event) -> None:
        if motion := self._in_main(event):
            self.pointer.move(motion)

    def _focus(self, event: Event) -> None:
        if event.mode not in _GRAB_MODES and event.detail not in (_INFERIOR, _POINTER):
            self._attend(self._app.set_focused, event.type == EventType.FOCUS_IN)

    def _map(self, event: Event) -> None:
        if event.window == self._window.id:
            self.mapped = event.type == EventType.MAP
            self.pointer.cancel()
            self._attend(self._app.set_iconified, not self.mapped)

    def _attend(self, tell: Callable[[bool], None], news: bool) -> None:
        was_hidden = self._app.scene.hidden
        tell(news)
        if was_hidden and not self._app.scene.hidden:
            self.unveiling.begin()

    def _expose(self, event: Event) -> None:
        window, damage = self._window, Rect(event.x, event.y, event.width, event.height)
        parts = window.surface, window.minefield, window.dropdown.surface
        for part in (*parts, self.dialog and self.dialog.surface):
            if part and part.window == event.window:
                part.expose(damage)
        window.surface.exposed = True  # Even if only its squares can be seen.

    def _configure(self, event: Event) -> None:
        if event.window == self._window.id:
            self._window.box = self._window.box._replace(width=event.width, height=event.height)
        elif self.dialog and event.window == self.dialog.id:
            self.dialog.size = event.width, event.height

    def _client_message(self, event: Event) -> None:
        if event.atom == self._connection.atoms["WM_DELETE_WINDOW"]:
            self._close(event)

    def _close(self, event: Event) -> None:
        if event.window == self._window.id:
            self._app.quit()
        elif self._in_dialog(event):
            self._app.close_page()
            if event.type == EventType.DESTROY:
                self.dialog = None
