"""Limits on work. They count steps, not time, so that results repeat on every machine."""

from collections.abc import Callable
from contextvars import ContextVar

_STEPS_BETWEEN_CHECKS = 5000

# A thread sets this to a test of whether its work is still wanted.
is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class OverBudgetError(Exception):
    pass


class CancelledError(Exception):
    """Nobody waits for the answer any more."""


class Budget:
    """A step is very roughly a microsecond's work."""

    def __init__(self, steps: int) -> None:
        self._given = self._steps = steps
        self._check()

    @property
    def spent(self) -> int:
        return self._given - max(self._steps, 0)

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < self._next_check:
            self._check()

    def _check(self) -> None:
        self._next_check = max(self._steps - _STEPS_BETWEEN_CHECKS, 0)
        if is_cancelled.get()():
            raise CancelledError
        if self._steps < 0:
            raise OverBudgetError
