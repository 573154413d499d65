"""Layouts that the cheap rules alone can clear.

A sweep plays a random layout by those rules, and where it sticks, it changes the mines around one
number so that the number settles them. Changing an unsettled square spoils no earlier deduction:
that square either lay outside it, or counted equally for both of the numbers compared. So one
sweep mostly repairs the whole field, and a second, from scratch, verifies it.
"""

from collections.abc import Sequence
from contextlib import suppress

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.deal import Bits, below, kept_clear, lay
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED, MINE, Position
from xdemineur_py.core.rules import Start
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.deduction import Deduction
from xdemineur_py.solver.field import covered_mask

_LEAST_STEPS = 1_500_000
_MOST_STEPS = 8_000_000
_STEPS_A_SQUARE = 100
_CHOICES = 8  # How many stuck numbers a repair chooses among.


def lay_no_guess(board: Board, first: Square, start: Start, bits: Bits) -> Layout | None:
    """A layout that logic clears from the first square, or None if the budget runs out."""
    # One number alone seldom proves anything, so even a safe start is given an opening.
    start = Start.CLEAR if start is Start.SAFE else start
    mask = bytearray(lay(board, first, start, bits).mask)
    budget = Budget(min(_LEAST_STEPS + _STEPS_A_SQUARE * board.squares, _MOST_STEPS))
    with suppress(OverBudgetError):
        while True:
            sweep = _Sweep(board, mask, kept_clear(board, first, start), budget)
            if sweep.clears():
                return Layout.from_mask(board.columns, board.rows, mask)
            sweep.repair(bits)
    return None


class _Sweep(Deduction):
    """One game played by the cheap rules, on a mask of mines that its repairs change in place."""

    def __init__(
        self, board: Board, mask: bytearray, clear: Sequence[Square], budget: Budget
    ) -> None:
        budget.spend(20 + board.squares // 8)
        super().__init__(Position(board, bytes([COVERED]) * board.squares))
        self._mask = mask
        self._clear = clear
        self._budget = budget
        # Steps a square. Those on an edge take longer to find their neighbours.
        self._price = 2 + 6 // min(board.columns, board.rows)
        self._surplus = mask.count(1) - board.mines
        self._settled_alone: list[Square] = []
        self._is_reason = bytearray(board.squares)
        self._uncover(clear[0])

    def clears(self) -> bool:
        self.deduce(self._budget)
        return not self._surplus and covered_mask(self.looks) == self._mask

    def repair(self, bits: Bits) -> None:
        """Carry the game to its end, then bring the number of mines back to the board's."""
        while choices := self._stuck_numbers():
            self._unstick(choices)
            self.deduce(self._budget)
        walled_in = [at for at in squares_with(COVERED, self.looks) if not self._mask[at]]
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
            gaps = [at for at in squares_with(0, self._mask) if at not in self._clear]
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
            if self._mask[square] != fill:
                self._flip(square)

    def _spares(self, mined: bool) -> list[Square]:
        """Squares that are free to change: a number settled each alone, and none is a reason."""
        return [
            square
            for square in self._settled_alone
            if self._mask[square] == mined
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
        for _ in range(min(count, len(squares))):
            drawn = below(len(squares), bits)
            squares[drawn], squares[-1] = squares[-1], squares[drawn]
            self._flip(squares.pop())

    def _flip(self, square: Square) -> None:
        self._budget.spend(2)
        added = -1 if self._mask[square] else 1
        self._mask[square] += added
        self._surplus += added
        for near in self.neighbours(square):
            if self.looks[near] < COVERED:
                self.need[near] += added
                self._changed.append(near)

    def _settle(self, squares: Sequence[Square], mined: bool, reasons: Sequence[Square]) -> None:
        self._budget.spend(1 + self._price * len(squares))
        for reason in reasons:
            self._is_reason[reason] = 1
        if len(squares) == len(reasons) == 1:
            self._settled_alone += squares
        if mined:
            super()._settle(squares, mined, reasons)
        else:
            for square in squares:
                self._uncover(square)

    def _uncover(self, square: Square) -> None:
        looks, mask, rooms, changed = self.looks, self._mask, self.room, self._changed
        need = room = 0
        for near in self.neighbours(square):
            look = looks[near]
            if look == COVERED:
                room += 1
                need += mask[near]
            elif look < COVERED:
                rooms[near] -= 1
                changed.append(near)
        # The rules go by need and room; the look only has to be a number.
        looks[square], self.need[square], rooms[square] = need, need, room
        changed.append(square)
