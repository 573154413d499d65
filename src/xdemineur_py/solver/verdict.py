"""Whether a loss was the player's fault."""

from enum import StrEnum
from typing import NamedTuple

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.position import Position
from xdemineur_py.solver.odds import odds


class Kind(StrEnum):
    PROVABLE_MINE = "provable mine"
    NEEDLESS_GUESS = "needless guess"
    FORCED_GUESS = "forced guess"
    UNDECIDED = "undecided"  # The budget ran out before anything was proven.


class Verdict(NamedTuple):
    kind: Kind
    sentence: str
    safe_square: Square | None  # For a needless guess, the provably safe square nearest to it.
    odds: float  # The chance of a mine on the fatal square.
    best_odds: float  # The least chance of a mine on any square.


def verdict(position: Position, fatal: Square) -> Verdict:
    """Judge the move from the position that the player saw before it."""
    safe, _, probabilities, exact = odds(position)
    risk = probabilities[fatal]
    if not risk:
        raise ValueError(f"there can be no mine at {position.board.place_name(fatal)}")
    least = min(chance for chance in probabilities if chance is not None)
    if risk == 1:
        return Verdict(Kind.PROVABLE_MINE, "That square was provably a mine.", None, risk, least)
    if safe:
        nearest = min(safe, key=lambda square: _distance(position.board, square, fatal))
        sentence = f"No need to guess: {position.board.place_name(nearest)} was provably safe."
        return Verdict(Kind.NEEDLESS_GUESS, sentence, nearest, risk, least)
    if not exact:
        sentence = "This position is too tangled to tell whether a guess was needed."
        return Verdict(Kind.UNDECIDED, sentence, None, risk, least)
    best = "none was lower" if risk == least else f"the lowest was {_percent(least)}"
    sentence = f"A guess was forced. The risk on that square was {_percent(risk)}; {best}."
    return Verdict(Kind.FORCED_GUESS, sentence, None, risk, least)


def _distance(board: Board, one: Square, other: Square) -> int:
    (column, row), (other_column, other_row) = board.place(one), board.place(other)
    return (column - other_column) ** 2 + (row - other_row) ** 2


def _percent(chance: float) -> str:
    """Never 0% or 100%, which would read as a certainty."""
    return f"{min(max(chance * 100, 0.1), 99.9):.1f}".removesuffix(".0") + "%"
