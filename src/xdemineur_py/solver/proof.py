"""The safe square that is easiest to explain, and why it is safe.

From the simplest: one number with all its mines in plain sight; two numbers that overlap; more
numbers; the total of mines. Within each kind, the fewer numbers the simpler.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeAlias

from xdemineur_py.core.board import Square
from xdemineur_py.core.layout import squares_with
from xdemineur_py.core.position import COVERED, Position
from xdemineur_py.solver.budget import Budget, OverBudgetError
from xdemineur_py.solver.evidence import Evidence
from xdemineur_py.solver.wording import Sentences

_IsMine: TypeAlias = Callable[[Square], object]

_STEPS = 1_000_000
_MOST_CANDIDATES = 2000
_TOTAL_CANDIDATES = 3  # Proofs by the total are dear to trim, and much alike.


class Proof(NamedTuple):
    square: Square
    numbers: Sequence[Square]  # These alone prove it, with the total if `uses_total`.
    mines: Sequence[Square]  # The covered squares that the sentence calls mines.
    uses_total: bool
    sentence: str


def simplest_proof(position: Position, safe: Sequence[Square]) -> Proof | None:
    """Of one of the squares that `odds` has proven safe. None if there is no such square."""
    safe = safe[:_MOST_CANDIDATES]
    if not safe:
        return None
    for kind in (_by_one_number, _by_two_numbers, _by_many_numbers):
        evidence = Evidence(position, Budget(_STEPS))
        proofs: list[Proof] = []
        with suppress(OverBudgetError):
            for square in safe:
                proofs += kind(evidence, square)
        if proofs:
            return _simplest(proofs)
    return _simplest(_by_the_total(Evidence(position, Budget(_STEPS)), safe))


def also_safe(position: Position, proof: Proof, squares: Container[Square]) -> list[Square]:
    """Those of these squares that touch the proof's numbers, and that it proves safe as well."""
    evidence, proven = Evidence(position, Budget(_STEPS)), []
    touched = {near for number in proof.numbers for near in evidence.covered_around(number)}
    with suppress(OverBudgetError):
        for square in sorted(touched - {proof.square}):
            if square in squares and evidence.proves(proof.numbers, square, proof.uses_total):
                proven.append(square)
    return proven


def _simplest(proofs: Iterable[Proof]) -> Proof:
    return min(proofs, key=lambda proof: (len(proof.numbers), len(proof.mines)))


def _by_one_number(evidence: Evidence, square: Square) -> Iterator[Proof]:
    for number, mines in _filled(evidence, square, evidence.witnesses):
        witnesses = evidence.few_witnesses(mines)
        numbers = sorted([number, *witnesses])
        if len(witnesses) == 1:  # The sentence then speaks of all that one's mines.
            mines = evidence.covered_around(witnesses[0])
        sentence = Sentences(evidence, square, numbers).filled(number)
        yield Proof(square, numbers, mines, False, sentence)


def _by_two_numbers(evidence: Evidence, square: Square) -> Iterator[Proof]:
    for number, other, mines in _overlaps(evidence, square, evidence.witnesses):
        numbers = sorted({number, other, *evidence.few_witnesses(mines)})
        sentence = Sentences(evidence, square, numbers).shared(number, other, len(mines))
        yield Proof(square, numbers, mines, False, sentence)


def _by_many_numbers(evidence: Evidence, square: Square) -> Iterator[Proof]:
    for ring in evidence.rings(square):
        if evidence.proves(ring, square, with_total=False):
            numbers = sorted(evidence.trimmed(ring, square, with_total=False))
            yield _chain(evidence, square, numbers)
            return


def _chain(evidence: Evidence, square: Square, numbers: Sequence[Square]) -> Proof:
    """Told by its last step where that is an easy one, else by supposing a mine."""
    sentences = Sentences(evidence, square, numbers)
    is_mine = evidence.proven_mines(numbers).__contains__
    for number, mines in _filled(evidence, square, is_mine):
        if number in numbers:
            return Proof(square, numbers, mines, False, sentences.filled(number))
    for number, other, mines in _overlaps(evidence, square, is_mine):
        if number in numbers and other in numbers:
            return Proof(square, numbers, mines, False, sentences.shared(number, other, len(mines)))
    for number in evidence.numbers_around(square):
        if number in numbers and evidence.fills(numbers, number, square):
            return Proof(square, numbers, [], False, sentences.crowded(number))
    return Proof(square, numbers, [], False, sentences.chain())


def _filled(
    evidence: Evidence, square: Square, is_mine: _IsMine
) -> Iterator[tuple[Square, list[Square]]]:
    """Numbers around the square whose mines are all known, each with those mines."""
    for number in evidence.numbers_around(square):
        mines = list(filter(is_mine, evidence.covered_around(number)))
        if len(mines) == evidence.shown[number]:
            yield number, mines


def _overlaps(
    evidence: Evidence, square: Square, is_mine: _IsMine
) -> Iterator[tuple[Square, Square, list[Square]]]:
    """Numbers around the square that are filled by what another must share, and by known mines."""
    for number in evidence.numbers_around(square):
        own = evidence.covered_around(number)
        evidence.budget.spend(100)
        for other in evidence.numbers_touching(own):
            theirs = evidence.covered_around(other)
            spilled = evidence.shown[other] - len(set(theirs).difference(own))
            mines = [near for near in own if near not in theirs and is_mine(near)]
            if square not in theirs and spilled + len(mines) == evidence.shown[number]:
                yield number, other, mines


def _by_the_total(evidence: Evidence, safe: Sequence[Square]) -> Iterator[Proof]:
    plain, doubtful = list[Square](), list[Square]()
    for square in squares_with(COVERED, evidence.shown):
        (plain if evidence.witnesses(square) else doubtful).append(square)
    # The numbers left out touch only plain mines, and so add nothing.
    enough = list(
        dict.fromkeys(evidence.few_witnesses(plain) + evidence.numbers_touching(doubtful))
    )
    for square in islice(sorted(safe, key=evidence.numbers_around), _TOTAL_CANDIDATES):
        numbers = evidence.trimmed(enough, square, with_total=True)
        mines = evidence.follow(numbers).mines
        sentence = Sentences(evidence, square, numbers).total(len(mines))
        yield Proof(square, sorted(numbers), mines, True, sentence)
