"""When wins go to the scoreboard, and who hears what it said."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from xdemineur_py.play.autosave import Autosave
from xdemineur_py.play.match import Match
from xdemineur_py.play.notices import Detailed, Notice
from xdemineur_py.play.outcomes import Delayed, Outcome, Refused
from xdemineur_py.play.worker import Job, Worker

if TYPE_CHECKING:
    from xdemineur_py.store.store import Store

FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 60.0


class Sharing:
    """For one server. One round of sending runs at a time, on a thread that nothing waits for."""

    def __init__(
        self, url: str, autosave: Autosave, worker: Worker, tell: Callable[[Detailed], None]
    ) -> None:
        self.url = url
        self._autosave, self._worker, self._tell = autosave, worker, tell
        self._win: Match | None = None  # On show, with a line that awaits the answer.
        self._job = Job()  # The look at the outbox, the round, or the wait for a retry.
        self._sending = False
        self._again = False  # A win has come too late for this round.
        self._pause = FIRST_RETRY_SECONDS
        self._look()

    def offer(self, match: Match | None) -> None:
        """A win has joined the outbox. None stands for one that is no longer on show."""
        self._win = match
        if self._sending:
            self._again = True
        else:
            self._look()

    def forget_win(self) -> None:
        self._win = None

    def stop(self) -> None:
        self._job.cancel()

    def _look(self) -> None:
        self._job.cancel()
        self._job = self._autosave.ask(
            lambda store: store if store.outbox(self.url).waiting() else None,
            self._send,
            lambda _error: self._retry_later(),
        )

    def _send(self, store: "Store | None") -> None:
        if store:
            self._sending, self._again = True, False
            self._job = self._worker.stream(partial(_round, store, self.url), self._hear)
        elif self._win:  # Another window has sent it.
            self._win.shared = None

    def _hear(self, outcome: Outcome | None) -> None:
        win = self._win
        if outcome is None:
            self._sending, self._pause = False, FIRST_RETRY_SECONDS
            if self._again:
                self._look()
        elif isinstance(outcome, Delayed):
            self._sending = False
            self._retry_later()
            if win:
                win.shared = outcome
        elif win and win.saved and win.saved.result_id == outcome.result_id:
            win.shared, self._win = outcome, None
        elif isinstance(outcome, Refused):
            self._tell(Detailed(Notice.SHARE_REFUSED, outcome.cause))

    def _retry_later(self) -> None:
        self._job.cancel()
        self._job = Job()
        timer = threading.Timer(self._pause, self._worker.post, [self._job, self._look])
        timer.daemon = True
        timer.start()
        self._pause = min(2 * self._pause, _LONGEST_RETRY_SECONDS)


def _round(store: "Store", url: str) -> Iterator[Outcome | None]:
    """Delayed or None ends it. Until a win waits, nothing of the network is even imported."""
    from xdemineur_py.play.delivery import deliver

    yield from deliver(store, url)
    yield None
