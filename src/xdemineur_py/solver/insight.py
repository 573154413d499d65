"""What can be known of a position, worked out only as far as it is asked for."""

from contextlib import suppress

from xdemineur_py.core.board import Square
from xdemineur_py.core.position import MINE, Position
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.deduction import SAFE, Deduction
from xdemineur_py.solver.odds import STEPS, Odds, Survey, survey


class Insight:
    """The cheap rules settle most squares that a player picks, so the odds wait until needed."""

    def __init__(self, position: Position, surveyed: Survey | None = None) -> None:
        self.position = position
        self._survey = surveyed
        self._odds: Odds | None = None
        self._deduction = surveyed.deduction if surveyed else Deduction(position)
        if not surveyed:
            with suppress(OverBudgetError):
                self._deduction.deduce(Budget(STEPS))

    @property
    def survey(self) -> Survey:
        self._survey = self._survey or survey(self.position)
        return self._survey

    @property
    def odds(self) -> Odds:
        self._odds = self._odds or self.survey.odds()
        return self._odds

    def risk(self, square: Square) -> float:
        """The chance of a mine. It is exactly 0 or 1 only where that is proven."""
        look = self._deduction.looks[square]
        if look in (SAFE, MINE):
            return float(look == MINE)
        return self.odds.probabilities[square] or 0.0
