"""Choosing the square that a hint uncovers, and the reason that it gives."""

from collections.abc import Container
from typing import NamedTuple

from xdemineur_py.core.board import Square
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED, Position
from xdemineur_py.solver.odds import odds
from xdemineur_py.solver.proof import also_safe, simplest_proof
from xdemineur_py.ui.tiles import Light


class Hint(NamedTuple):
    square: Square
    reason: str
    lights: dict[Square, Light]


def find_hint(position: Position, layout: Layout, flags: Container[Square]) -> Hint | None:
    """The layout is consulted only when nothing can be proved, and the flags only to fault them."""
    known = odds(position)
    if proof := simplest_proof(position, known.safe):
        wrong = also_safe(position, proof, flags)
        lights = dict.fromkeys(proof.numbers, Light.PROOF) | dict.fromkeys(proof.mines, Light.MINE)
        lights |= dict.fromkeys(wrong, Light.SAFE)
        reason = proof.sentence + _on_flags(proof.square in flags, len(wrong))
        return Hint(proof.square, reason, lights)
    square = _safe_square(position, layout)
    if square is None:
        return None
    if known.exact:
        reason = "No square could be proved safe, so a guess was needed. This one is safe."
    else:
        reason = "This position is too tangled to prove in time, but this square is safe."
    return Hint(square, reason + _on_flags(square in flags, 0), {})


def _on_flags(on_the_square: bool, beside_it: int) -> str:
    if on_the_square:
        return " These flags were wrong." if beside_it else " The flag on it was wrong."
    if beside_it > 1:
        return " Flags lit as safe are wrong."
    return " The flag lit as safe is wrong." if beside_it else ""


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
