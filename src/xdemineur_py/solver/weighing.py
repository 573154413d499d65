"""From the counts of the parts to chances, by way of the total number of mines.

The *interior* is the unsettled squares that no clue touches. It takes the mines that the parts
leave, so each way to fill the parts weighs as much as the ways to fill the interior after it.
"""

import math
from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from xdemineur_py.core.board import Square
from xdemineur_py.core.deal import Bits, weighted
from xdemineur_py.solver.budget import Budget
from xdemineur_py.solver.parts import Part

_ALMOST_NEVER = math.nextafter(0, 1)
_ALMOST_SURELY = math.nextafter(1, 0)


class Unsettled(NamedTuple):
    """All that the cheap rules left open."""

    parts: Sequence[Part]
    interior: int
    mines: int


class Chances(NamedTuple):
    """A chance is exactly 0 or 1 only where that is proven."""

    groups: Sequence[tuple[Sequence[Square], float]]
    interior: float
    log_layouts: float  # The natural logarithm of how many layouts fit.


def weigh(unsettled: Unsettled, budget: Budget) -> Chances | None:
    """The exact chances, or None if no layout fits."""
    parts, interior, mines = unsettled
    if not all(part.ways for part in parts):
        return None
    spare = mines - sum(part.fewest for part in parts)  # Beyond the fewest that the parts take.
    flexible = [part for part in parts if len(part.ways) > 1]
    spread = sum(len(part.ways) - 1 for part in flexible)
    if not 0 <= spare <= spread + interior:
        return None
    budget.spend(len(parts))
    pasts = _pasts(flexible, spread, budget)
    weights, log_unit = _interior_weights(interior, spare, spread)
    shares = list(map(mul, pasts.pop(), weights))
    if not (total := sum(shares)):
        return None
    inside = sum(share * (spare - taken) for taken, share in enumerate(shares))

    groups: list[tuple[Sequence[Square], float]] = []
    log_layouts = math.log(total) + log_unit
    for part in reversed(parts):
        if len(part.ways) > 1:
            groups += _group_chances(part, _correlate(weights, pasts.pop()))
            weights = _correlate(weights, part.ways)
        else:
            groups += _group_chances(part, [1])
            log_layouts += math.log(part.ways[0])
    return Chances(groups, _ratio(inside, total * interior), log_layouts)


def share_out(unsettled: Unsettled, bits: Bits, budget: Budget) -> list[int]:
    """The mines of each part, in a layout drawn uniformly from those that fit. One must fit."""
    parts, interior, mines = unsettled
    spread = sum(len(part.ways) - 1 for part in parts)
    pasts = _pasts([part for part in parts if len(part.ways) > 1], spread, budget)
    weights, _ = _interior_weights(interior, mines - sum(part.fewest for part in parts), spread)
    spare = weighted(list(map(mul, pasts.pop(), weights)), bits)
    shares = []
    for part in reversed(parts):
        extra = 0
        if len(part.ways) > 1:
            past = dict(enumerate(pasts.pop()))
            ways = [own * past.get(spare - taken, 0) for taken, own in enumerate(part.ways)]
            extra = weighted(ways, bits)
        spare -= extra
        shares.append(part.fewest + extra)
    return shares[::-1]


def weigh_alone(part: Part, density: float) -> Iterator[tuple[Sequence[Square], float]]:
    """Estimates that take the rest of the field for an endless one of this density."""
    mined = min(max(round(density * 1024), 1), 1023)
    span = len(part.ways)
    return _group_chances(part, [mined**n * (1024 - mined) ** (span - n) for n in range(span)])


def unproven(chance: float) -> float:
    """The nearest chance that does not pass for a certainty."""
    return min(max(chance, _ALMOST_NEVER), _ALMOST_SURELY)


def _pasts(flexible: Sequence[Part], spread: int, budget: Budget) -> list[list[int]]:
    """The ways to fill none of the parts, the first, the first two and so on, by spare mines."""
    # Both the lists and the integers in them grow with the spread.
    budget.spend(spread * spread * (1 + spread * spread // 40_000))
    pasts = [[1]]
    for part in flexible:
        pasts.append(_convolve(pasts[-1], part.ways))
    return pasts


def _group_chances(part: Part, weights: Sequence[int]) -> Iterator[tuple[Sequence[Square], float]]:
    total = sum(map(mul, part.ways, weights))
    for (squares, _), mines in zip(part.groups, part.mines_in, strict=True):
        yield squares, _ratio(sum(map(mul, mines, weights)), total * len(squares))


def _ratio(share: int, whole: int) -> float:
    if not 0 < share < whole:
        return float(share > 0)
    ratio = share / whole
    return ratio if 0 < ratio < 1 else unproven(ratio)


def _interior_weights(squares: int, spare: int, spread: int) -> tuple[list[int], float]:
    """The ways to fill the interior after the parts take 0 to `spread` of the spare mines.

    The binomials themselves may run to a million bits, so they come as multiples of one unit,
    with the logarithm of that unit.
    """
    most, fewest = min(spare, squares), max(spare - spread, 0)
    weights = [0] * (spread + 1)
    weight = first = math.prod(range(fewest + 1, most + 1))
    for mines in range(fewest, most + 1):
        weights[spare - mines] = weight
        weight = weight * (squares - mines) // (mines + 1)
    log_binomial = (
        math.lgamma(squares + 1) - math.lgamma(fewest + 1) - math.lgamma(squares - fewest + 1)
    )
    return weights, log_binomial - math.log(first)


def _convolve(left: Sequence[int], right: Sequence[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(right):
        for at, value in enumerate(left, start):
            product[at] += factor * value
    return product


def _correlate(weights: Sequence[int], ways: Sequence[int]) -> list[int]:
    """The weight of each number of mines taken elsewhere, once these ways are summed over."""
    span = len(ways)
    return [sum(map(mul, weights[at : at + span], ways)) for at in range(len(weights) - span + 1)]
