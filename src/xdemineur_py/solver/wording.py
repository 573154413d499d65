"""The sentences of proofs: plain ASCII, at most 125 characters, read beside the lit squares."""

from collections.abc import Sequence

from xdemineur_py.core.board import Square
from xdemineur_py.solver.evidence import Evidence

_SO_SAFE = "so this square is safe."
_SIDES = {
    (0, -1): ("upper", "top"),
    (0, 1): ("lower", "bottom"),
    (-1, 0): ("left-hand", "leftmost"),
    (1, 0): ("right-hand", "rightmost"),
}


class Sentences:
    """Ways to say that these numbers make this square safe."""

    def __init__(self, evidence: Evidence, square: Square, numbers: Sequence[Square]) -> None:
        self._evidence = evidence
        self._shown = evidence.shown
        self._square = square
        self._numbers = numbers

    def filled(self, number: Square) -> str:
        """The lit mines are all that the number has."""
        value, others = self._shown[number], [n for n in self._numbers if n != number]
        if not value:
            return "The lit blank square has no mine next to it, so this square is safe."
        if len(others) > 1:
            cause = f"the other lit numbers prove the lit {'mine' if value == 1 else 'mines'}"
        elif (count := self._shown[others[0]]) == 1:
            cause = f"{self._name(others[0])} touches only one covered square, a mine"
        else:
            cause = f"{self._name(others[0])} touches only {count} covered squares, all mines"
        its = "its mine" if value == 1 else f"its {value} mines"
        return f"{cause.capitalize()}. Now {self._name(number)} has {its}, {_SO_SAFE}"

    def shared(self, number: Square, other: Square, lit_mines: int) -> str:
        """The other number has too little room of its own, and what spills over fills this one."""
        value, name, giver = self._shown[number], self._name(number), self._name(other)
        shared = value - lit_mines
        if not lit_mines:
            return (
                f"{giver.capitalize()} must share {_mines(shared)} with {name}. "
                f"That is all {name} can have, {_SO_SAFE}"
            )
        return (
            f"{name.capitalize()} has {_mines(lit_mines, 'lit ')} and must share {shared} "
            f"with {giver}. That makes {value}, {_SO_SAFE}"
        )

    def crowded(self, number: Square) -> str:
        """The other numbers together fill this one."""
        value = self._shown[number]
        return (
            f"The other lit numbers must share {_mines(value)} with {self._name(number)}. "
            f"That is all it can have, {_SO_SAFE}"
        )

    def chain(self) -> str:
        """What goes wrong with a mine on the square."""
        settled, broken = self._evidence.follow(self._numbers, self._square)
        if broken is None:
            return (
                f"Try every way to give the {len(self._numbers)} lit numbers their mines: "
                "none puts a mine on this square."
            )
        found = sum(settled.get(near, False) for near in self._evidence.covered_around(broken))
        fault = "too many" if found > self._shown[broken] else "too few"
        return (
            "Suppose this square were a mine, and follow the lit numbers: "
            f"{self._name(broken)} would get {fault} mines."
        )

    def total(self, lit_mines: int) -> str:
        total = self._evidence.board.mines
        left = total - lit_mines
        if not left:
            few = {1: "The only mine is", 2: "Both mines are"}
            found = few.get(total, f"All {total} mines are")
            return f"{found} found and lit, so none is left for this square."
        count = "1 mine is left" if left == 1 else f"{left} mines are left"
        if lit_mines:
            count = f"Apart from the lit {'mine' if lit_mines == 1 else 'mines'}, {count}"
        if self._square_touches_a_lit_number():
            return f"{count}. The lit numbers fit that count only if this square is safe."
        first, *others = self._numbers
        need = "The lit numbers need" if others else f"The lit {self._shown[first]} needs"
        them = {1: "it", 2: "both"}.get(left, "them all")
        return f"{count}. {need} {them}, {_SO_SAFE}"

    def _square_touches_a_lit_number(self) -> bool:
        return any(near in self._numbers for near in self._evidence.numbers_around(self._square))

    def _name(self, number: Square) -> str:
        """Its value, and where it lies among any other lit numbers of that value."""
        value, place = self._shown[number], self._evidence.board.place
        alike = [place(it) for it in self._numbers if it != number and self._shown[it] == value]
        if not alike:
            return f"the lit {value}"
        column, row = place(number)
        for (right, down), (of_two, of_more) in _SIDES.items():
            if all((column - x) * right + (row - y) * down > 0 for x, y in alike):
                return f"the {of_two if len(alike) == 1 else of_more} {value}"
        return f"a lit {value}"


def _mines(count: int, adjective: str = "") -> str:
    return f"a {adjective}mine" if count == 1 else f"{count} {adjective}mines"
