"""The whole program, less its looks: events go in, and frames come out."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from xdemineur_py.play.notices import Detailed, Notice
from xdemineur_py.ui import events, menus
from xdemineur_py.ui.commands import Actions, command_for
from xdemineur_py.ui.field_pointer import FieldPointer
from xdemineur_py.ui.frame import Frame, MenuBar
from xdemineur_py.ui.framing import frame_of
from xdemineur_py.ui.games import Games
from xdemineur_py.ui.text import status
from xdemineur_py.ui.viewport import Room

if TYPE_CHECKING:
    from xdemineur_py.ui.pages.page import Page
    from xdemineur_py.ui.shared_boards import SharedBoards

LAST_SAVE_SECONDS = 5.0  # How long quitting, a signal or a lost display waits for the disk.

_NO_MENU = events.PointAtMenu(None)
_PAGES = ("scores", "preferences", "custom", "help", "about")
_NEVER_REPEATED = ("Return", "Space", "Escape", "F10")


class App:
    def __init__(self, games: Games, warn: Callable[[str], None]) -> None:
        self.games = games
        self.running = True
        self.page: Page | None = None
        self._services, self._warn = games.services, warn
        self._pointer = FieldPointer(games.services.settings)
        self._menu = _NO_MENU
        self._focused = self._visible = True
        self._offer_due = True
        self._services.settings.on_failure = self._complain_of_preferences
        self._own_actions = self._list_own_actions()

    # For the loop

    @property
    def due_ms(self) -> int | None:
        return self.games.screen.due_ms

    @property
    def grace_ms(self) -> int:
        return self._services.worker.grace_ms

    def handle(self, event: events.Event) -> None:
        screen = self.games.screen
        match event:
            case events.Key() | events.Pointer() | events.Run():
                with self.games.match.clock.at(event.stamp):
                    self._take_input(event)
            case events.PointAtMenu():
                self._point_at_menu(event)
            case events.ClickControl(row, control) if self.page:
                self.page.click((row, control))
            case events.Scroll(right, down):
                screen.view.scroll(right, down)
            case events.Seek(share):
                screen.seek(share)
            case events.Focus(gained):
                self._focused = gained
                self._attend()
            case events.Visibility(shown):
                self._visible = shown
                self._attend()
            case events.Paste(text) if self.page:
                self.page.paste(text)
            case events.Paste(too_large=True):
                self.games.tell(Notice.PASTE_TOO_LARGE)
            case events.Paste(text):
                self._point_at_menu(_NO_MENU)
                self._shared_boards().play_pasted(text)

    def advance(self) -> None:
        """Catch up with time, the solver and the disk."""
        self._services.worker.deliver()
        self.games.screen.advance()

    def fit(self, room: Room) -> bool:
        return self.games.screen.view.fit(room)

    def frame(self) -> Frame:
        games, actions = self.games, self._actions()
        sheet = self.page.sheet if self.page else None
        frame = frame_of(games, self._pointer, actions, self._menu_bar(actions))
        is_open = sheet or self._menu != _NO_MENU or (games.aside and not games.only_aside)
        return frame._replace(page=sheet, escape_quits=not is_open)

    def shown(self) -> None:
        """The latest frame is before the player's eyes."""
        if not self.games.aside:
            self.games.match.begin()
        if self._offer_due:
            from xdemineur_py.ui import resuming

            self._offer_due = False
            resuming.offer(self.games)

    def save(self) -> None:
        self.games.save()

    def flush(self) -> None:
        self._services.autosave.drain(LAST_SAVE_SECONDS)

    def close(self, *, interrupted: bool = False) -> None:
        """Call this however the run ends. The autosave then tells whether all is saved."""
        autosave = self._services.autosave
        if interrupted:
            self.games.match.interrupt()
        self.games.close()
        autosave.drain(LAST_SAVE_SECONDS)
        if not autosave.holds_games:
            self._services.worker.deliver()  # A game that was being resumed is given back.
            autosave.drain(LAST_SAVE_SECONDS)

    # Input

    def _take_input(self, event: events.Key | events.Pointer | events.Run) -> None:
        match event:
            case events.Run(command):
                self._run(command)
            case events.Pointer() if not self.page and self._menu == _NO_MENU:
                self._pointer.handle(event, self.games.screen)
            case events.Key():
                self._take_key(event)

    def _take_key(self, key: events.Key) -> None:
        typing = key.text and self.page and self.page.typing
        if key.repeated and key.name in _NEVER_REPEATED and not typing:
            return
        if self.page:
            if key.name == "Ctrl-V" and self._services.traits.clipboard:
                self._services.traits.clipboard.paste()
            elif not self.page.key(key.name, key.text) and key.name in ("Q", "Ctrl-Q"):
                self._quit()
        elif self._menu == _NO_MENU or not self._take_menu_key(key.name):
            command = command_for(key.name, self._actions())
            if command and (command.repeats or not key.repeated):
                self._run(command.name)

    def _take_menu_key(self, key: str) -> bool:
        bar = self._menu_bar(self._actions())
        if place := menus.moved_by(key, bar):
            self._menu = events.PointAtMenu(*place)
        elif key in ("Return", "Space") and bar.chosen is not None:
            self._run(bar.items[bar.chosen].command)
        elif key in _NEVER_REPEATED:
            self._menu = _NO_MENU
        else:
            return False
        return True

    def _point_at_menu(self, place: events.PointAtMenu) -> None:
        self._menu = _NO_MENU if place.opened is None else place
        self._pointer.let_go()

    def _menu_bar(self, actions: Actions) -> MenuBar:
        opened, chosen = self._menu
        if opened is None:
            return menus.CLOSED
        choices = self._services.settings.choices | self.games.choices
        return menus.menu_bar(opened, chosen, actions, choices, not self._services.keyless)

    def _attend(self) -> None:
        left = not self._focused or self.page is not None
        pauses = left and self._services.settings.current.pause_on_focus
        self.games.attend(away=pauses or not self._visible)
        if not (self._focused and self._visible):
            self._menu = _NO_MENU
        if self.games.screen.hidden or not self._visible:
            self._pointer.let_go()

    # Commands

    def _actions(self) -> Actions:
        games = self.games
        actions = self._own_actions | games.actions() | games.screen.actions()
        actions |= {name: partial(self._open_page, name) for name in games.screen.pages}
        if games.aside:
            actions[games.aside.exit_command] = self._quit if games.only_aside else games.go_back
        return actions

    def _list_own_actions(self) -> Actions:
        code_command = "copy" if self._services.traits.clipboard else "show_code"
        return {
            **self._services.settings.actions,
            **{name: partial(self._open_page, name) for name in _PAGES},
            "resume": self._resume,
            "daily": lambda: self._shared_boards().play_daily(),
            "paste": lambda: self._shared_boards().ask_for_paste(),
            code_command: lambda: self._shared_boards().give_code(),
            "flag_switch": self._pointer.turn_switch,
            "menus": partial(self._point_at_menu, events.PointAtMenu(0, 0)),
            "close": lambda: self._close_page() if self.page else self._quit(),
            "quit": self._quit,
        }

    def _run(self, command: str) -> None:
        self._point_at_menu(_NO_MENU)
        if action := self._actions().get(command):
            action()

    def _resume(self) -> None:
        from xdemineur_py.ui import resuming

        resuming.resume(self.games)

    def _shared_boards(self) -> "SharedBoards":
        from xdemineur_py.ui.shared_boards import SharedBoards

        return SharedBoards(self.games)

    def _open_page(self, name: str) -> None:
        from xdemineur_py.ui.pages.index import open_page

        self._close_page()
        self.page = open_page(name, self.games, self._close_page)
        self._attend()

    def _close_page(self) -> None:
        page, self.page = self.page, None
        if page:
            page.leave()
            self._attend()

    def _quit(self) -> None:
        if self.page:
            self.page.leave()
        self.running = False

    def _complain_of_preferences(self, cause: str) -> None:
        notice = Detailed(Notice.CANNOT_SAVE_PREFERENCES, cause)
        self.games.tell(notice)
        self._warn(*status.notices([notice]))
