"""How much logic it takes to clear a layout from its first opening."""

from typing import NamedTuple

from xdemineur_py.core.board import EVIL, Square
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.rules import Logic
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.sweep import Sweep

EVIL_DEEP_STEPS = 3

_LEAST_STEPS = 3_000_000
_STEPS_A_SQUARE = 20


class Difficulty(NamedTuple):
    logic: Logic | None  # None if it takes a guess, or is not decided.
    deep_steps: int = 0  # How often one number, or two, proved nothing more.
    evil: bool = False
    decided: bool = True  # If not, the budget ran out.


def difficulty(layout: Layout, first: Square) -> Difficulty:
    if layout.is_mine(first):
        return Difficulty(None)
    budget = Budget(_LEAST_STEPS + _STEPS_A_SQUARE * layout.board.squares)
    try:
        sweep = Sweep(layout.board, layout.mask, first, Logic.DEEP, budget)
        if not sweep.clears():
            return Difficulty(None)
    except OverBudgetError:
        return Difficulty(None, decided=False)
    evil = layout.board == EVIL and sweep.deep_steps >= EVIL_DEEP_STEPS
    return Difficulty(sweep.logic, sweep.deep_steps, evil)


def logic_level(layout: Layout, first: Square) -> Logic | None:
    """None unless logic was seen to clear the layout."""
    return difficulty(layout, first).logic
