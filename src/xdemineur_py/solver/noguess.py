"""Layouts that logic alone can clear, at a chosen level.

A sweep plays a random layout, and where it sticks, it adds or removes a mine beside a stuck number
until it can go on. That spoils no earlier use of the cheap rules: an unsettled square either lay
outside it, or counted equally for both of the numbers compared. So one sweep mostly repairs the
whole field. A layout is returned only when a sweep from scratch clears it with no repair.
"""

from collections.abc import Sequence
from contextlib import suppress

from xdemineur_py.core.board import EVIL, Board, Square
from xdemineur_py.core.deal import Bits, kept_clear, lay, some_of
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED, MINE
from xdemineur_py.core.rules import Logic, Start
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.levels import EVIL_DEEP_STEPS
from xdemineur_py.solver.sweep import Sweep

_LEAST_STEPS = 1_500_000
_MOST_STEPS = 8_000_000
_STEPS_A_SQUARE = 100
_CHOICES = 8  # How many stuck numbers a repair chooses among.


def lay_no_guess(
    board: Board, first: Square, start: Start, bits: Bits, logic: Logic | None = None
) -> Layout | None:
    """A layout that logic clears from the first square, or None if the budget runs out.

    With a level, it takes exactly that level; without, one or two numbers at a time.
    """
    # One number alone seldom proves anything, so even a safe start is given an opening.
    start = Start.CLEAR if start is Start.SAFE else start
    deep_steps = 0 if logic is not Logic.DEEP else EVIL_DEEP_STEPS if board == EVIL else 1
    clear = kept_clear(board, first, start)
    mask = lay(board, first, start, bits).mask
    budget = Budget(min(_LEAST_STEPS + _STEPS_A_SQUARE * board.squares, _MOST_STEPS))
    with suppress(OverBudgetError):
        while True:
            sweep = _Repair(board, mask, clear, logic or Logic.PAIRS, budget)
            if not sweep.clears() or mask.count(1) != board.mines:
                sweep.repair(bits)
                mask = bytes(sweep.mask)
            elif logic in (None, sweep.logic) and sweep.deep_steps >= deep_steps:
                return Layout.from_mask(board.columns, board.rows, mask)
            else:
                mask = lay(board, first, start, bits).mask
    return None


class _Repair(Sweep):
    def __init__(
        self, board: Board, mask: bytes, clear: Sequence[Square], strongest: Logic, budget: Budget
    ) -> None:
        super().__init__(board, mask, clear[0], strongest, budget)
        self._clear = clear
        self._surplus = mask.count(1) - board.mines
        self._settled_alone: list[Square] = []
        self._is_reason = bytearray(board.squares)

    def repair(self, bits: Bits) -> None:
        """Carry the game to its end, then bring the number of mines back to the board's."""
        while choices := self._stuck_numbers():
            self._unstick(choices)
            self.deduce(self._budget)
        walled_in = [at for at in squares_with(COVERED, self.looks) if not self.mask[at]]
        spare_mines = self._spares(mined=True)
        self._budget.spend(self.board.squares // 4)
        if self._surplus + len(walled_in) > len(spare_mines):
            self._flip_some(walled_in, -self._surplus, bits)
            self._breach(bits)
            return
        self._flip_some(walled_in, len(walled_in), bits)
        self._flip_some(spare_mines, self._surplus, bits)
        self._flip_some(self._spares(mined=False), -self._surplus, bits)
        if self._surplus:  # Out of spares: the next sweep mends what these mines spoil.
            gaps = [at for at in squares_with(0, self.mask) if at not in self._clear]
            self._flip_some(gaps, -self._surplus, bits)

    def _stuck_numbers(self) -> list[Square]:
        """A few of the numbers that stuck last."""
        choices: list[Square] = []
        while self.stuck and len(choices) < _CHOICES:
            number = self.stuck.pop()
            if self.room[number] and number not in choices:
                choices.append(number)
        self.stuck += reversed(choices)
        return choices

    def _unstick(self, choices: Sequence[Square]) -> None:
        """Empty or fill the squares of the number for which that takes the fewest changes."""
        # Filling makes up for mines taken out, but would wall in a short frontier.
        fill = self._surplus < 0 and len(choices) == _CHOICES
        number = min(
            choices, key=lambda at: self.room[at] - self.need[at] if fill else self.need[at]
        )
        self._budget.spend(10)
        for square in self.unsettled_around(number):
            if self.mask[square] != fill:
                self._flip(square)

    def _spares(self, mined: bool) -> list[Square]:
        """Squares that are free to change: a number settled each alone, and none is a reason."""
        return [
            square
            for square in self._settled_alone
            if self.mask[square] == mined
            and not self._is_reason[square]
            and square not in self._clear
        ]

    def _breach(self, bits: Bits) -> None:
        """Take mines out of the wall around the squares that no number touches."""
        mines = list(squares_with(MINE, self.looks))
        self._budget.spend(self._price * len(mines))
        wall = [mine for mine in mines if self.unsettled_around(mine)] or mines
        self._flip_some(wall, 1 + len(wall) // 4, bits)

    def _flip_some(self, squares: list[Square], count: int, bits: Bits) -> None:
        for square in some_of(squares, count, bits):
            self._flip(square)

    def _flip(self, square: Square) -> None:
        self._budget.spend(2)
        added = -1 if self.mask[square] else 1
        self.mask[square] += added
        self._surplus += added
        self._safe_left -= added
        for near in self.neighbours(square):
            if self.looks[near] < COVERED:
                self.need[near] += added
                self._changed.append(near)

    def _settle(self, squares: Sequence[Square], mined: bool, reasons: Sequence[Square]) -> None:
        for reason in reasons:
            self._is_reason[reason] = 1
        if len(squares) == len(reasons) == 1:
            self._settled_alone += squares
        super()._settle(squares, mined, reasons)
