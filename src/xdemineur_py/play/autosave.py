"""The way to the disk: one thread, which writes and reads in the order in which it was asked.

A game that is saved again while it waits is stored once, as it stands last. One that cannot be
stored stays in memory for another try, and `trouble` says why.
"""

import threading
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeAlias

from xdemineur_py.play.worker import Answer, Job, Worker
from xdemineur_py.store.errors import StoreError, TakenOverError, UnreadableError

if TYPE_CHECKING:
    from xdemineur_py.store.store import Store
    from xdemineur_py.store.values import Saved

    # What stores a game, and what is told how that went: None if another process has taken it.
    _Save: TypeAlias = tuple[Callable[[Store], Saved], Callable[[Saved | None], None]]

RETRY_SECONDS = 1.0
_MOST_WAITING = 100


class Autosave:
    def __init__(self, open_store: Callable[[], "Store"], worker: Worker) -> None:
        self.trouble: StoreError | None = None  # Why games are waiting. The thread sets it.
        self._open_store, self._worker = open_store, worker
        self._thread: threading.Thread | None = None
        self._change = threading.Condition()  # Guards all that follows.
        self._saves: dict[str, _Save] = {}  # By the game's identity, oldest first.
        self._errands: deque[tuple[Job, Callable[[], Callable[[], None]]]] = deque()
        self._due = False  # There is something that the thread has not tried yet.
        self._working = False

    @cached_property
    def store(self) -> "Store":
        """Only for the thread, once that has been given anything to do."""
        return self._open_store()

    @property
    def holds_games(self) -> bool:
        """Some are not on the disk yet."""
        return bool(self._saves)

    def save(
        self,
        identity: str,
        write: Callable[["Store"], "Saved"],
        then: Callable[["Saved | None"], None],
    ) -> None:
        with self._change:
            self._saves[identity] = write, then
            if len(self._saves) > _MOST_WAITING:
                del self._saves[next(iter(self._saves))]
            self._nudge()

    def ask(
        self,
        work: Callable[["Store"], Answer],
        then: Callable[[Answer], None],
        failed: Callable[[StoreError], None] = lambda _: None,
        *,
        awaited: bool = False,
    ) -> Job:
        """Use the store, once the saves so far have been tried. The loop gets the outcome."""

        def errand() -> Callable[[], None]:
            try:
                return partial(then, work(self.store))
            except StoreError as error:
                return partial(failed, error)

        return self.run(errand, awaited=awaited)

    def run(self, errand: Callable[[], Callable[[], None]], *, awaited: bool = False) -> Job:
        """Do any work on the disk in its turn. It returns what the loop should then call."""
        job = self._worker.job(awaited=awaited)
        with self._change:
            self._errands.append((job, errand))
            self._nudge()
        return job

    def drain(self, seconds: float) -> None:
        """Wait, at most this long, until everything has been tried once more."""
        with self._change:
            if self._saves:
                self._nudge()
            self._change.wait_for(lambda: not (self._due or self._working), seconds)

    def _nudge(self) -> None:
        self._due = True
        self._change.notify_all()
        if not self._thread:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    # All that follows runs on the thread.

    def _serve(self) -> None:
        while True:
            with self._change:
                self._working = False
                self._change.notify_all()
                may_pass = self._saves and not isinstance(self.trouble, UnreadableError)
                self._change.wait_for(lambda: self._due, RETRY_SECONDS if may_pass else None)
                self._due, self._working = False, True
                saves, errands, self._errands = self._saves.copy(), self._errands, deque()
            try:
                self._store_all(saves)
                for job, errand in errands:
                    if not job.cancelled:
                        self._worker.post(job, errand())
            except Exception as error:
                self._worker.post_failure(Job(), error)

    def _store_all(self, saves: "dict[str, _Save]") -> None:
        trouble = None
        try:
            for identity, save in saves.items():
                self._store_one(identity, save)
        except StoreError as error:
            trouble = error
        was_well, self.trouble = self.trouble is None, trouble
        if was_well != (trouble is None):
            self._worker.post(Job(), lambda: None)  # So that the mark comes or goes at once.

    def _store_one(self, identity: str, save: "_Save") -> None:
        write, then = save
        try:
            saved = write(self.store)
        except TakenOverError:
            saved = None
        with self._change:
            if saved is None or self._saves.get(identity) is save:
                self._saves.pop(identity, None)
        self._worker.post(Job(), partial(then, saved))
