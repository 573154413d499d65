"""Choosing the square that a hint uncovers, and the reason that it gives."""

from typing import NamedTuple

from xdemineur_py.core.board import Square
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED, Position
from xdemineur_py.play.tiles import Light
from xdemineur_py.solver.analysis import analyze
from xdemineur_py.solver.proof import simplest_proof


class Hint(NamedTuple):
    square: Square
    reason: str
    lights: dict[Square, Light]


def find_hint(position: Position, layout: Layout) -> Hint | None:
    """The layout is consulted only when nothing can be proved."""
    if proof := simplest_proof(position):
        lights = dict.fromkeys(proof.numbers, Light.PROOF) | dict.fromkeys(proof.mines, Light.MINE)
        return Hint(proof.square, proof.sentence, lights)
    square = _safe_square(position, layout)
    if square is None:
        return None
    if analyze(position).exact:
        reason = "No square could be proved safe, so a guess was needed. This one is safe."
    else:
        reason = "This position is too tangled to prove in time, but this square is safe."
    return Hint(square, reason, {})


def _safe_square(position: Position, layout: Layout) -> Square | None:
    """Beside the uncovered area if it can be, and else the one that opens most."""
    seen, best = position.numbers, None
    for square in squares_with(COVERED, seen):
        if layout.is_mine(square):
            continue
        if any(seen[near] != COVERED for near in layout.board.neighbours(square)):
            return square
        if best is None or layout.numbers[square] < layout.numbers[best]:
            best = square
    return best
