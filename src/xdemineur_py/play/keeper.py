"""The way to the store. What cannot be saved is said once, and games wait for another try."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from xdemineur_py.play.clock import monotonic_ms
from xdemineur_py.store import preferences_file
from xdemineur_py.store.entry import BusyError, Entry, StoreError, TakenOverError
from xdemineur_py.store.files import database_path

if TYPE_CHECKING:
    from xdemineur_py.store.saved_games import Unfinished

OPEN_ELSEWHERE = "A game is open elsewhere. If you have lost it: Game > Resume, or Ctrl-R."
_WAITING = "An unfinished game is waiting: Game > Resume, or Ctrl-R."

PATIENCE = 1.0  # Seconds that a player may be kept waiting for a lock.
_LAST_PATIENCE = 3.0
_GLANCE = 0.1
_RETRY_MS = 500
_MAX_BACKLOG = 100


class Keeper:
    """SQLite is imported only when there is something to store or to look for."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._unsavable: set[str] = set()
        self._backlog: list[Entry] = []
        self._fresh = False  # Something has joined the backlog since the last try.
        self._retry_at: int | None = None

    @property
    def due_ms(self) -> int | None:
        return None if self._retry_at is None else self._retry_at - monotonic_ms()

    def keep(self, entry: Entry) -> None:
        self._fresh = True
        if entry not in self._backlog:
            self._backlog = [*self._backlog, entry][-_MAX_BACKLOG:]

    def flush(self, *, last_chance: bool = False) -> list[Entry]:
        """Store what is waiting. Returns the games that another process has taken over."""
        retrying = self.due_ms is not None
        due = self._fresh or last_chance or (self.due_ms or 0) < 0
        if not (self._backlog and due):
            return []
        # The player has waited for this lock once already.
        patience = _LAST_PATIENCE if last_chance else 0 if retrying else PATIENCE
        self._fresh, self._retry_at, taken = False, None, list[Entry]()
        try:
            self._store(patience, taken)
        except StoreError as error:
            if isinstance(error, BusyError):
                self._retry_at = monotonic_ms() + _RETRY_MS
            self._cannot_save("games or scores", error)
        return taken

    def keep_preferences(self, changes: Mapping[str, object]) -> None:
        try:
            preferences_file.save(changes)
        except preferences_file.PreferencesError as error:
            self._cannot_save("preferences", error)

    def finished_game(self, result_id: int | None) -> Entry | None:
        from xdemineur_py.store import database, history

        with database.reading(PATIENCE) as db:
            found = history.finished_game(db, result_id)
        return found[0] if found else None

    def offer(self, current: int | None = None) -> str:
        """What to say about another game that could be resumed, if there is one."""
        with suppress(StoreError, OSError):  # The first save will say what is wrong.
            if database_path().exists() and (games := _others(current, _GLANCE)):
                return OPEN_ELSEWHERE if games[0].is_open else _WAITING
        return ""

    def resume(self, current: int | None, *, even_if_open: bool) -> Entry | None:
        from xdemineur_py.store.saved_games import resume

        self._store(_LAST_PATIENCE, [])  # The game to come back to may be one of these.
        games = _others(current, _LAST_PATIENCE)
        return resume([it for it in games if even_if_open or not it.is_open], _LAST_PATIENCE)

    def _store(self, patience: float, taken: list[Entry]) -> None:
        from xdemineur_py.store.saved_games import save

        while self._backlog:
            try:
                save(self._backlog[0], patience)
            except TakenOverError:
                taken.append(self._backlog[0])
            del self._backlog[0]
        self._retry_at = None

    def _cannot_save(self, what: str, error: Exception) -> None:
        if what not in self._unsavable:
            self._unsavable.add(what)
            self._warn(f"cannot save {what}: {error}")


def _others(current: int | None, patience: float) -> "list[Unfinished]":
    """The unfinished games that are older than this one, and then round to those that are newer."""
    from xdemineur_py.store.saved_games import unfinished

    games = unfinished(patience)
    at = next((index for index, game in enumerate(games) if game.id == current), None)
    return games if at is None else games[at + 1 :] + games[:at]
