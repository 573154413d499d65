"""The risk of one square from the nearest numbers alone, at a cost that no field can raise."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import COVERED
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.deduction import Clue, Deduction
from xdemineur_py.solver.parts import count, split
from xdemineur_py.solver.weighing import unproven, weigh_alone

_MOST_CLUES = 16
_STEPS = 20_000


def nearby_risk(deduction: Deduction, square: Square) -> float:
    """Of an unsettled square. It is an estimate, but exactly 0 or 1 only where that is proven."""
    density = deduction.board.mines / deduction.board.squares
    with suppress(OverBudgetError):
        for linked in split(islice(_clues_outwards(deduction, square), _MOST_CLUES)):
            for squares, chance in weigh_alone(count(linked, Budget(_STEPS)), density):
                if square in squares:
                    return chance
    return unproven(density)


def _clues_outwards(deduction: Deduction, start: Square) -> Iterator[Clue]:
    """The clues that are linked to a square, the nearest first."""
    reached, seen = [start], {start}
    for square in reached:  # It grows as it is read.
        for number in deduction.neighbours(square):
            if deduction.looks[number] < COVERED and number not in seen:
                around = deduction.unsettled_around(number)
                yield Clue(tuple(around), deduction.need[number])
                reached += (near for near in around if near not in seen)
                seen.update(around, [number])
