"""Limits on work. They count steps, not time, so that results repeat on every machine."""


class OverBudgetError(Exception):
    pass


class Budget:
    """A step is very roughly a microsecond's work."""

    def __init__(self, steps: int) -> None:
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise OverBudgetError
