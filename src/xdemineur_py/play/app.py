"""The whole program, less its looks. A front end feeds it input and draws what it holds.

Each turn of a front end's loop goes: input, `advance`, draw and send, `settle`, sleep for `due_ms`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from xdemineur_py.core.game import State
from xdemineur_py.play.commands import Command, When, command_for
from xdemineur_py.play.dealer import Dealer
from xdemineur_py.play.keeper import OPEN_ELSEWHERE, Keeper
from xdemineur_py.play.menus import Menus
from xdemineur_py.play.scene import Scene
from xdemineur_py.play.session import Pause, Session
from xdemineur_py.play.waiter import soonest
from xdemineur_py.store.entry import Entry, Fate, StoreError
from xdemineur_py.store.preferences import Preferences

if TYPE_CHECKING:
    from xdemineur_py.play.pages.page import Page
    from xdemineur_py.play.replay import Replay


class App:
    def __init__(
        self,
        dealer: Dealer,
        preferences: Preferences,
        wake: Callable[[], None],
        warn: Callable[[str], None],
    ) -> None:
        self.dealer = dealer
        self.preferences = preferences
        self.warn = warn
        self.running = True
        self.page: Page | None = None
        self.menus: Menus = Menus(lambda: self.mode, self.run)
        self._wake = wake
        self._keeper = Keeper(self._complain)
        self._replay: Replay | None = None
        self._only_watching = False
        self._focused, self._iconified = True, False
        self._offer_due = True
        self.session: Session = self._session(dealer.new_entry(preferences.rules))

    @property
    def scene(self) -> Scene:
        return self._replay or self.session

    @property
    def mode(self) -> When:
        return When.WATCHING if self._replay else When.PLAYING

    @property
    def replay(self) -> "Replay":
        assert self._replay, "only for commands that run while watching"
        return self._replay

    @property
    def escape_quits(self) -> bool:
        watching_aside = self._replay and not self._only_watching
        return not (self.page or self.menus.opened is not None or watching_aside)

    # The loop

    @property
    def due_ms(self) -> int | None:
        return soonest(self.scene.due_ms, self._keeper.due_ms)

    def advance(self) -> None:
        unstarted = self.session.game.state is State.READY
        self.scene.advance()
        if unstarted and self._away:  # The solver may have laid the mines just now.
            self.session.pause(Pause.AWAY)

    def settle(self) -> bool:
        """Do what waits until the drawing is sent, saving above all. True if there is news."""
        session, before = self.session, (self.scene, self.scene.hidden, self.scene.message)
        if self._offer_due:
            self._offer_due = False
            if not (session.worth_saving or session.notice or session.caveat):
                session.notice = self._keeper.offer()
        if session.awaits_clock and not self._replay:
            session.clock.start()
            if self._away:
                session.pause(Pause.AWAY)
        self._keep(Fate.PLAYING)
        if session.entry in self._keeper.flush():
            self.session = self._session(self.dealer.new_entry(self.preferences.rules))
            self.session.notice = "That game was resumed elsewhere. Here is a new one."
        return self.scene.settle() or before != (self.scene, self.scene.hidden, self.scene.message)

    def close(self) -> None:
        """Call this however the run ends."""
        self._keep(Fate.LEFT)
        self._keeper.flush(last_chance=True)

    # Input

    def key(self, key: str, text: str = "", *, repeated: bool = False) -> None:
        """`key` is named as in the table of commands; `text` is what it would type."""
        if repeated and key in ("Return", "Space", "Escape", "F10") and not self._typing(text):
            return
        if self.page:
            if not self.page.key(key, text) and key in ("Q", "Ctrl-Q"):
                self.quit()
        elif not self.menus.key(key):
            command = command_for(key, self.mode)
            if command and (command.repeats or not repeated):
                self.run(command)

    def run(self, command: Command) -> None:
        self.menus.close()
        command.run(self)

    def set_focused(self, focused: bool) -> None:
        self._focused = focused
        self._attend()

    def set_iconified(self, iconified: bool) -> None:
        self._iconified = iconified
        self._attend()

    # Commands

    def quit(self) -> None:
        if self.page:
            self.page.commit()
        self.running = False

    def stop_watching(self) -> None:
        if self._only_watching:
            self.quit()
        else:
            self._replay = None

    def new_game(self) -> None:
        self._replace_game(self.dealer.new_entry(self.preferences.rules), Fate.ABANDONED)

    def resume(self) -> None:
        """A game that another process holds is taken only once the player has been told so."""
        current, told = self.session.entry.id, self.scene.notice == OPEN_ELSEWHERE
        try:
            entry = self._keeper.resume(current, even_if_open=told)
        except StoreError as error:
            self.scene.notice = f"Cannot resume: {error}"
            return
        if entry:
            self._resume(entry)
        else:
            self.scene.notice = self._keeper.offer(current) or "There is no other game to resume."

    def resume_latest(self) -> bool:
        """For a run that begins so. It goes on with games of that kind."""
        entry = self._keeper.resume(None, even_if_open=True)
        if entry:
            if entry.no_guess and not self.dealer.asked_for:
                self.preferences = self.preferences._replace(no_guess=True)
            self._resume(entry)
        return entry is not None

    def watch(self, record: Entry, *, only: bool = False) -> None:
        """`only` says that the run began with it, so that there is no game to go back to."""
        from xdemineur_py.play.replay import Replay

        self.session.pause(Pause.ASKED)
        self._replay, self._only_watching = Replay(record, self._wake), only
        self.close_page()

    def watch_last(self) -> None:
        if self.session.game.state.over:
            self.watch(self.session.entry)
        else:
            self.watch_stored(None)

    def watch_stored(self, result_id: int | None) -> None:
        try:
            record = self._keeper.finished_game(result_id)
        except StoreError as error:
            self.close_page()
            self.scene.notice = f"Cannot replay: {error}"
            return
        if record:
            self.watch(record)
        else:
            self.scene.notice = "There is no finished game to replay yet."

    def take_over(self) -> None:
        cursor, left = self.replay.cursor, self.session
        self._replace_game(self.replay.taken_over(), Fate.LEFT)
        self.session.cursor, self.session.notice = cursor, "Your move. This game is unranked."
        if left.worth_saving and not left.game.state.over:
            self.session.notice += "\nYour own game is kept: Game > Resume, or Ctrl-R."

    def open_page(self, name: str) -> None:
        from xdemineur_py.play.pages.index import PAGES

        self.page = PAGES[name](self)
        self._attend()

    def close_page(self) -> None:
        if self.page:
            self.page.commit()
            self.page = None
            self._attend()

    def change_preferences(self, **changes: Any) -> None:
        """Save them and apply them at once, except that a running game keeps its rules."""
        old, self.preferences = self.preferences, self.preferences._replace(**changes)
        board = self.preferences.board
        self.session.preferences = self.preferences
        game, resized = self.session.game, False
        retried = game.laid and not self.dealer.fixed  # A new game would be on another layout.
        if "difficulty" in changes and board:
            resized = board != game.board
            self.dealer.choose(board)
        if resized:
            self.new_game()
        elif old.rules != self.preferences.rules and game.state is State.READY and not retried:
            replay = self._replay  # It has rules of its own, and plays on.
            self.new_game()
            self._replay = replay
        self._keeper.keep_preferences(changes)  # Last, so that a new game hides no complaint.

    @property
    def _away(self) -> bool:
        left = not self._focused or self.page is not None
        return self._iconified or (left and self.preferences.pause_on_focus)

    def _attend(self) -> None:
        if self._away:
            self.session.pause(Pause.AWAY)
        elif self.session.paused is Pause.AWAY:
            self.session.carry_on()
        if self._iconified or not self._focused:
            self.menus.close()

    def _typing(self, text: str) -> bool:
        return bool(text and self.page and self.page.typing)

    def _session(self, entry: Entry) -> Session:
        return Session(entry, self.dealer, self.preferences, self._wake)

    def _resume(self, entry: Entry) -> None:
        self._replace_game(entry, Fate.LEFT)
        self.session.pause(Pause.ASKED)

    def _replace_game(self, entry: Entry, fate_of_old: Fate) -> None:
        self._keep(fate_of_old)
        self.dealer.follow(entry.game.board)
        old, self.session, self._replay = self.session, self._session(entry), None
        if entry.game.board == old.game.board:
            self.session.cursor_shown = old.cursor_shown

    def _keep(self, fate: Fate) -> None:
        session = self.session
        parting = fate is not Fate.PLAYING and not session.game.state.over
        if session.worth_saving and (session.unsaved or parting):
            entry = session.stamped_entry()
            entry.fate, entry.player, session.unsaved = fate, self.preferences.player, False
            self._keeper.keep(entry)

    def _complain(self, message: str) -> None:
        self.warn(message)
        self.scene.notice = message[0].upper() + message[1:]
