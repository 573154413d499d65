"""Runs the solver beside the event loop, so that the game never freezes."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

Answer = TypeVar("Answer")

_BLINK = 0.05  # Seconds. An answer that comes this soon is shown with the input that asked for it.


class Thinker:
    """One question at a time. `wake` is called, from another thread, when an answer is ready."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.busy = False
        self._wake = wake
        self._answers: deque[Callable[[], None]] = deque()

    def ask(self, work: Callable[[], Answer], then: Callable[[Answer], None]) -> None:
        """`work` must share nothing with the caller. `then` runs on the caller's thread."""
        import threading

        def think() -> None:
            try:
                self._answers.append(partial(then, work()))
            except Exception as error:
                self._answers.append(partial(_raise, error))
            self._wake()

        self.busy = True
        thread = threading.Thread(target=think, daemon=True)  # Quitting does not wait for it.
        thread.start()
        thread.join(_BLINK)
        self.deliver()

    def deliver(self) -> None:
        if self._answers:
            self.busy = False
            self._answers.popleft()()


def _raise(error: Exception) -> None:
    raise error
