"""Where each game's layout comes from."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.deal import Bits, lay, opening_square
from xdemineur_py.core.game import Game, setup_moves
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import FLAG
from xdemineur_py.core.rules import Rules, Start
from xdemineur_py.store.entry import Entry


class Fixed(NamedTuple):
    """A layout that every game uses, and the position to start from, if any."""

    layout: Layout
    looks: bytes | None = None


class Dealer:
    def __init__(
        self,
        board: Board,
        seed: int | None = None,
        fixed: Fixed | None = None,
        *,
        asked_for: bool = True,
    ) -> None:
        self.board = board
        self.fixed = fixed
        self._seed = seed
        self.asked_for = asked_for  # The board was named for this run; it is not just a default.

    def choose(self, board: Board) -> None:
        if board != self.board:
            self.board, self.fixed = board, None

    def follow(self, board: Board) -> None:
        """After a game that was resumed or taken over, the player expects another like it."""
        if not self.asked_for:
            self.board = board

    def new_entry(self, rules: Rules) -> Entry:
        if not self.fixed:
            return Entry(Game(self.board, rules), known=self._seed is not None)
        layout, looks = self.fixed
        moves = setup_moves(layout, looks) if looks else ()
        if looks and looks.count(FLAG) > layout.board.mines:  # Other programs allow that.
            rules = rules._replace(cap_flags=False)
        return Entry(Game.replayed(layout, rules, moves), known=True)

    def opening_square(self) -> Square:
        """Where the game makes the first uncover itself."""
        if not self.fixed:
            return opening_square(self.board, self._bits)
        numbers = self.fixed.layout.numbers
        return numbers.index(min(numbers))

    def lay(self, first: Square, start: Start) -> Layout:
        return lay(self.board, first, start, self._bits)

    def no_guess_search(self, first: Square, start: Start) -> Callable[[], Layout | None]:
        """Work for any thread: it has a generator of its own."""
        from xdemineur_py.solver.noguess import lay_no_guess

        board, bits = self.board, _seeded(self._bits(64))
        return lambda: lay_no_guess(board, first, start, bits)

    @cached_property
    def _bits(self) -> Bits:
        return _seeded(self._seed)


def _seeded(seed: int | None) -> Bits:
    from random import Random  # The first frame does not need it.

    return Random(seed).getrandbits
