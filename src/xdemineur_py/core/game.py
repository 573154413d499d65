"""A game: its rules, its layout and its timed moves. All else here follows from those three."""

from array import array
from collections.abc import Collection, Iterable
from enum import Enum, auto

from xdemineur_py.core.board import Board, Square
from xdemineur_py.core.flood import joined
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import (
    COVERED,
    EXPLODED,
    FLAG,
    MINE,
    QUESTION,
    UNFLAGGED,
    WRONG_FLAG,
    Position,
)
from xdemineur_py.core.rules import HINT_PENALTY_MS, Action, Mode, Move, Rules

_MARKS = {Action.FLAG: FLAG, Action.QUESTION: QUESTION, Action.UNMARK: COVERED}


class State(Enum):
    READY = auto()
    RUNNING = auto()
    WON_BY_UNCOVERING = auto()
    WON_BY_FLAGS = auto()
    LOST = auto()

    @property
    def won(self) -> bool:
        return self in (State.WON_BY_UNCOVERING, State.WON_BY_FLAGS)

    @property
    def over(self) -> bool:
        return self not in (State.READY, State.RUNNING)


class Game:
    """Marks may come first; `lay` must come before the first uncover."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self.moves: list[Move] = []
        self.wasted: list[int] = []  # Where in `moves` are those that changed nothing.
        self.state = State.READY
        self.looks = bytearray([COVERED]) * board.squares
        self.flags = 0
        self.hints = 0
        self.misflagged = False  # Every flag was once placed, and some wrongly: a free test.
        self._layout: Layout | None = None
        self._right_flags = 0
        self._safe_left = board.squares - board.mines
        self._last_uncovered: Collection[Square] = ()

    @classmethod
    def replayed(cls, layout: Layout, rules: Rules, moves: Iterable[Move] = ()) -> "Game":
        game = cls(layout.board, rules)
        game.lay(layout)
        for move in moves:
            game.apply(move)
        return game

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        vars(twin).update(vars(self))
        twin.moves, twin.wasted, twin.looks = self.moves[:], self.wasted[:], self.looks[:]
        return twin

    def lay(self, layout: Layout) -> None:
        if self.laid or layout.board != self.board:
            raise ValueError("a game takes one layout, of its own size and number of mines")
        self._take(layout)

    def lay_again(self, layout: Layout) -> None:
        """Move the hidden mines. Nothing shown changes, so the new layout replays the game too."""
        if self.rules.mode is Mode.CLASSIC or self.state.over:
            raise ValueError("mines move only in a fair or strict game that is not over")
        if layout.board != self.board or not layout.shows(self.looks):
            raise ValueError("the layout does not agree with what was shown")
        self._take(layout)

    def _take(self, layout: Layout) -> None:
        self._layout = layout
        self._right_flags = sum(map(layout.is_mine, squares_with(FLAG, self.looks)))

    @property
    def laid(self) -> bool:
        return self._layout is not None

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            raise ValueError("the mines are not laid yet")
        return self._layout

    @property
    def flags_left(self) -> int:
        return self.board.mines - self.flags

    @property
    def safe_left(self) -> int:
        """The safe squares that no move has uncovered."""
        return self._safe_left

    @property
    def played_ms(self) -> int:
        """The clock at the latest move."""
        return self.moves[-1].time_ms if self.moves else 0

    @property
    def penalty_ms(self) -> int:
        return self.hints * HINT_PENALTY_MS

    @property
    def may_be_punished(self) -> bool:
        """If so, a game that was dealt no-guess may have ended on a layout that needs a guess."""
        return self.rules.mode is Mode.STRICT and self.state is State.LOST

    @property
    def fatal_square(self) -> Square:
        """Of a lost game. Where a chord met several mines, the first."""
        return self.looks.index(EXPLODED)

    def position(self) -> Position:
        """What the player sees; after a loss, what they saw when they chose the fatal move."""
        looks = self.looks.copy()
        if self.state is State.LOST:
            for square in self._last_uncovered:
                looks[square] = COVERED
        return Position.from_looks(self.board, looks)

    def next_mark(self, square: Square, question_marks: bool) -> Action:
        """The mark after this square's in the round of flag, question mark, blank."""
        look = self.looks[square]
        if look == FLAG and question_marks:
            return Action.QUESTION
        return Action.UNMARK if look in (FLAG, QUESTION) else Action.FLAG

    def targets(self, action: Action, square: Square) -> list[Square]:
        """The squares that a move would uncover, without those that would open from them."""
        if self.state.over or action in _MARKS:
            return []
        if action is not Action.CHORD:
            return [square] if self.looks[square] in UNFLAGGED else []
        around = self.board.neighbours(square)
        if sum(self.looks[near] == FLAG for near in around) != self.looks[square]:
            return []
        return [near for near in around if self.looks[near] in UNFLAGGED]

    def apply(self, move: Move) -> Collection[Square]:
        """Record a move, even one that does nothing, and return the squares that it changed."""
        if not 0 <= move.square < self.board.squares:
            raise ValueError(f"square {move.square} is off the field")
        if self.state.over:
            return ()
        if move.action in _MARKS:
            changed = self._mark(move.square, _MARKS[move.action])
        else:
            changed = self._uncover(self.targets(move.action, move.square))
        if not changed:
            self.wasted.append(len(self.moves))
        self.moves.append(move)
        self.hints += move.action is Action.HINT
        if self.state is State.RUNNING:
            self._judge()
        if self.state is State.LOST:
            return joined((changed, self._show_mines()))
        if self.state.won:
            return joined((changed, self._show_cleared()))
        return changed

    def _mark(self, square: Square, mark: int) -> Collection[Square]:
        look = self.looks[square]
        out_of_flags = mark == FLAG and self.rules.cap_flags and self.flags_left <= 0
        if look < COVERED or look == mark or out_of_flags:
            return ()
        added = (mark == FLAG) - (look == FLAG)
        self.flags += added
        if self.laid and self.layout.is_mine(square):
            self._right_flags += added
        self.looks[square] = mark
        return (square,)

    def _uncover(self, squares: Iterable[Square]) -> Collection[Square]:
        lots: list[Collection[Square]] = []
        for square in squares:
            if self.layout.is_mine(square):
                self.looks[square] = EXPLODED
                self.state = State.LOST
                lots.append((square,))
            elif self.looks[square] in UNFLAGGED:  # An earlier square may have opened it.
                lots.append(self.layout.flood(self.looks, square))
                self._safe_left -= len(lots[-1])
        if lots and self.state is State.READY:
            self.state = State.RUNNING
        self._last_uncovered = joined(lots)
        return self._last_uncovered

    def _judge(self) -> None:
        # Where mines move, flags that were wrong may be right on the latest layout, and would end
        # its replay early. So those games are won by uncovering alone.
        mines_move = self.rules.mode is not Mode.CLASSIC
        if (self.rules.win_by_uncovering or mines_move) and not self._safe_left:
            self.state = State.WON_BY_UNCOVERING
        elif self.rules.win_by_flags and not mines_move and not self.flags_left:
            if self._right_flags == self.flags:
                self.state = State.WON_BY_FLAGS
            else:
                self.misflagged = True

    def _show_mines(self) -> "array[Square]":
        is_mine, looks = self.layout.is_mine, self.looks
        missed = array("i", (mine for mine in self.layout.mines() if looks[mine] in UNFLAGGED))
        wrong = array("i", (flag for flag in squares_with(FLAG, looks) if not is_mine(flag)))
        for square in missed:
            looks[square] = MINE
        for square in wrong:
            looks[square] = WRONG_FLAG
        return missed + wrong

    def _show_cleared(self) -> "array[Square]":
        rest = array(
            "i", (square for look in UNFLAGGED for square in squares_with(look, self.looks))
        )
        self.looks[:] = self.layout.numbers.replace(bytes([MINE]), bytes([FLAG]))
        self.flags = self.board.mines
        return rest


def setup_moves(layout: Layout, looks: bytes) -> list[Move]:
    """The moves that lead from a covered field to these looks. Zeros open, as they do in play."""
    # Flags go first, so that openings leave them in place.
    moves = [Move(0, Action.FLAG, square) for square in squares_with(FLAG, looks)]
    moves += [Move(0, Action.QUESTION, square) for square in squares_with(QUESTION, looks)]
    reached = bytearray(FLAG if look == FLAG else COVERED for look in looks)
    for number in range(COVERED):
        for square in squares_with(number, looks):
            if reached[square] == COVERED:
                layout.flood(reached, square)
                moves.append(Move(0, Action.GIVEN, square))
    return moves
