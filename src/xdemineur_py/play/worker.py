"""Work that runs beside the loop, and the way by which its answers come back."""

import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from xdemineur_py.play.clock import monotonic_ms

Answer = TypeVar("Answer")

GRACE_MS = 50
_TURN_SECONDS = 0.001  # How long a busy thread may keep the loop waiting. Python's is 5 ms.


class Job:
    """Once cancelled it gives no more answers, and the solver stops at its next check."""

    def __init__(self) -> None:
        self.cancelled = False
        self.done = False

    @property
    def pending(self) -> bool:
        return not (self.done or self.cancelled)

    def cancel(self) -> None:
        self.cancelled = True


class Worker:
    """Work must share nothing that changes with the loop. Answers are handed over by `deliver`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._answers: deque[tuple[Job, Callable[[], None], bool]] = deque()
        self._awaited: dict[Job, int] = {}

    @property
    def grace_ms(self) -> int:
        """How much longer the next frame should be put off, for an answer that belongs in it."""
        now = monotonic_ms()
        self._awaited = {
            job: end for job, end in self._awaited.items() if job.pending and end > now
        }
        return max(self._awaited.values(), default=now) - now

    def job(self, *, awaited: bool = False) -> Job:
        """If an `awaited` job is quick, its answer shows together with the input that caused it."""
        job = Job()
        if awaited:
            self._awaited[job] = monotonic_ms() + GRACE_MS
        return job

    def await_longer(self, job: Job, grace_ms: int) -> None:
        self._awaited[job] = monotonic_ms() + grace_ms

    def start(
        self, work: Callable[[], Answer], then: Callable[[Answer], None], *, awaited: bool = False
    ) -> Job:
        job = self.job(awaited=awaited)
        self._spawn(job, lambda: self.post(job, partial(then, work())))
        return job

    def stream(self, work: Callable[[], Iterable[Answer]], each: Callable[[Answer], None]) -> Job:
        """For work that gives its answers one by one."""
        job = self.job()

        def run() -> None:
            for answer in work():
                if job.cancelled:
                    return
                self.post(job, partial(each, answer), last=False)
            self.post(job, lambda: None)

        self._spawn(job, run)
        return job

    def post(self, job: Job, answer: Callable[[], None], *, last: bool = True) -> None:
        """Have the loop call `answer`. Any thread may do this."""
        self._answers.append((job, answer, last))
        self._wake()

    def post_failure(self, job: Job, error: Exception) -> None:
        """A fault in the program must end it, and not vanish with a thread."""
        self.post(job, partial(_raise, error))

    def deliver(self) -> None:
        for _ in range(len(self._answers)):  # Those that come meanwhile wait for the next turn.
            job, answer, last = self._answers.popleft()
            job.done = last
            if not job.cancelled:
                answer()

    def _spawn(self, job: Job, run: Callable[[], None]) -> None:
        import threading

        def guarded() -> None:
            from xdemineur_py.solver.budget import is_cancelled

            is_cancelled.set(lambda: job.cancelled)
            try:
                run()
            except Exception as error:  # That of a cancelled job is dropped, like its answer.
                self.post_failure(job, error)

        sys.setswitchinterval(_TURN_SECONDS)
        threading.Thread(target=guarded, daemon=True).start()  # Quitting does not wait for it.


def _raise(error: Exception) -> None:
    raise error
