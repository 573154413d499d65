"""Building deep steps into a layout."""

from collections.abc import Sequence

from xdemineur_py.core.board import Square
from xdemineur_py.core.deal import below, some_of
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED
from xdemineur_py.solver.repair import Repair

_TRIES = 20  # Changes to try at one point, for one that only deep logic can use.
_FRESH_START = 16  # Once in so many times nothing is kept, lest a barren beginning stay for ever.
_IS_NUMBER = bytes(look < COVERED for look in range(256))


class _TooEasyError(Exception):
    pass


class Deepening(Repair):
    """A repair that, where it sticks, prefers a change that leads to a deep step."""

    _only_trying = False
    _kept_looks = b""  # Just before the latest deep step that left room for another.

    def deepen(self, deep_steps: int) -> None:
        """Play on until there are so many deep steps, or no room is left for them."""
        while self.deep_steps < deep_steps and (numbers := self._stuck_numbers()):
            if deep_steps - self.deep_steps > 1 and not self.has_room():
                return
            if not any(self._try_change(numbers) for _ in range(_TRIES)):
                self._unstick(numbers)
            self.clears()

    def deal_rest_again(self) -> bool:
        """Keep the deep steps so far, by moving only mines that no number touched before them."""
        if not self._kept_looks or not below(_FRESH_START, self._bits):
            return False
        columns, rows, _ = self.board
        numbers = self._kept_looks.translate(_IS_NUMBER)
        rest = list(squares_with(0, Layout.from_mask(columns, rows, numbers).numbers))
        mines = sum(self.mask[square] for square in rest) - self.surplus
        for square in rest:
            self.mask[square] = 0
        for square in some_of(rest, mines, self._bits):
            self.mask[square] = 1
        return True

    def has_room(self) -> bool:
        """Whether so much is still to clear that it may well stick again."""
        return 4 * self._safe_left > self.board.squares

    def _try_change(self, numbers: Sequence[Square]) -> bool:
        """Make a change that the cheap rules cannot use, and tell whether it led to a deep step."""
        square = self._changes_beside(some_of(numbers, 1, self._bits))[0]
        self._flip(square)
        self._only_trying = True
        try:
            self.deduce(self._budget)
        except _TooEasyError:
            self._flip(square)
            return False
        finally:
            self._only_trying = False
        return self._deep_step()

    def _deep_step(self) -> bool:
        before = bytes(self.looks)
        taken = super()._deep_step()
        if taken and self.has_room():
            self._kept_looks = before
        return taken

    def _settle(self, squares: Sequence[Square], mined: bool, reasons: Sequence[Square]) -> None:
        if self._only_trying:
            raise _TooEasyError
        super()._settle(squares, mined, reasons)
