"""One game in the player's hands: its moves, clock, pause and hints."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import State
from xdemineur_py.core.layout import Layout, squares_with
from xdemineur_py.core.position import COVERED, FLAG, UNFLAGGED
from xdemineur_py.core.rules import HINT_PENALTY_MS, Action, Move, Start
from xdemineur_py.core.statistics import Statistics
from xdemineur_py.formats.text import counted
from xdemineur_py.play.clock import Clock
from xdemineur_py.play.dealer import Dealer
from xdemineur_py.play.scene import Scene
from xdemineur_py.play.thinker import Thinker
from xdemineur_py.store.entry import Entry
from xdemineur_py.store.preferences import Preferences
from xdemineur_py.ui.gestures import Gesture
from xdemineur_py.ui.tiles import Light

if TYPE_CHECKING:
    from xdemineur_py.play.hint import Hint

_PENALTY = f"+{HINT_PENALTY_MS // 1000} s."
_NO_GUESS = "This layout needs no guess."
_NOT_FOUND = "No layout that needs no guess was found. This is an ordinary one."
_ORDINARY = "This layout is an ordinary one, so it may need a guess."


class Pause(Enum):
    ASKED = auto()  # Lasts until the player says otherwise.
    AWAY = auto()  # Ends when the player is back.


class Session(Scene):
    def __init__(
        self, entry: Entry, dealer: Dealer, preferences: Preferences, wake: Callable[[], None]
    ) -> None:
        super().__init__(entry.game, wake)
        self.entry = entry
        self.preferences = preferences
        self.clock = Clock(entry.clock_ms)
        self.paused: Pause | None = None
        self.unsaved = False
        self.caveat = ""  # For a player who wants no-guess layouts, where this is not one.
        self._dealer = dealer
        self._played = entry.id is not None  # The player has made a move of their own.
        self._warned_of_odds = False
        self._notice_before_pause = ""
        self._mover = Thinker(wake)  # Works out no-guess layouts and hints.
        self._waiting: deque[Callable[[], None]] = deque()  # Input that came meanwhile.
        if self._played and self.game.moves:
            self._wanted_in_view = self.game.moves[-1].square
            self.caveat = _ORDINARY if preferences.no_guess and not entry.no_guess else ""
        elif self.game.state is State.READY and self.game.rules.start is Start.OPENED:
            self._move(Action.GIVEN, dealer.opening_square())

    @property
    def hidden(self) -> bool:
        return self.paused is not None

    @property
    def time_ms(self) -> int:
        return self._played_ms + self.game.penalty_ms

    @property
    def due_ms(self) -> int | None:
        return 1000 - self.time_ms % 1000 if self.clock.running else None

    @property
    def message(self) -> str:
        if self.paused:
            return self.notice or "Paused. Press P or click the field to carry on."
        return super().message or (_NO_GUESS if self.entry.no_guess else self.caveat)

    @property
    def worth_saving(self) -> bool:
        return self._played and self.game.state is not State.READY

    @property
    def awaits_clock(self) -> bool:
        """The game set up a position, whose clock starts once it has been shown."""
        return self.game.state is State.RUNNING and not (self.clock.running or self.paused)

    def perform(self, gesture: Gesture, square: Square) -> None:
        self._in_turn(lambda: self._move(self._action(gesture, square), square))

    def perform_at_cursor(self, gesture: Gesture) -> None:
        """If the field was scrolled away from the cursor, this only goes back to it."""
        blind = not self._cursor_in_view
        self.move_cursor(0, 0)
        if not blind:
            self.perform(gesture, self.cursor)

    def move_cursor(self, right: int, down: int) -> None:
        board = self.game.board
        column, row = board.place(self.cursor)
        if not self.paused:
            if board.contains(column + right, row + down):
                self.cursor = board.square(column + right, row + down)
            self.cursor_shown = self._cursor_in_view = True
            self._wanted_in_view = self.cursor

    def hint(self) -> None:
        self._in_turn(self._seek_hint)

    def toggle_odds(self) -> None:
        if self.paused:
            return
        in_play = not self.game.state.over
        if in_play and not (self.entry.unranked_because or self._warned_of_odds):
            self._warned_of_odds = True
            self.notice = "Seeing the odds leaves this game unranked. Ask again to show them."
            return
        super().toggle_odds()
        if in_play and not self.entry.odds_shown:
            self.entry.odds_shown = self.unsaved = True

    def pause(self, why: Pause) -> None:
        if self.game.state is not State.RUNNING or self.paused is Pause.ASKED:
            return
        if not self.paused:
            self.clock.stop()
            self.unsaved, self._notice_before_pause, self.notice = True, self.notice, ""
        self.paused = why

    def carry_on(self) -> None:
        if self.paused:
            self.paused, self.notice = None, self._notice_before_pause
            self.clock.start()

    def toggle_pause(self) -> None:
        if self.paused:
            self.carry_on()
        else:
            self.pause(Pause.ASKED)

    def stamped_entry(self) -> Entry:
        self.entry.clock_ms = self._played_ms
        return self.entry

    def advance(self) -> None:
        if not self.paused:  # What was asked before a pause is done after it.
            self._mover.deliver()
            while self._waiting and not self._mover.busy:
                self._in_turn(self._waiting.popleft(), queued=True)
        super().advance()

    @property
    def _played_ms(self) -> int:
        last_move = self.game.played_ms
        return last_move if self.game.state.over else max(self.clock.played_ms, last_move)

    def _in_turn(self, act: Callable[[], None], *, queued: bool = False) -> None:
        if self.paused or self.game.state.over:
            return
        if self._mover.busy or (self._waiting and not queued):
            self._waiting.append(act)
        else:
            act()

    def _action(self, gesture: Gesture, square: Square) -> Action:
        look = self.game.looks[square]
        if gesture is Gesture.MARK:
            return self.game.next_mark(square, self.preferences.question_marks)
        if gesture is Gesture.HOLD:
            return Action.FLAG
        if gesture is Gesture.TAP and look == FLAG:
            return Action.UNMARK
        return Action.CHORD if gesture is Gesture.CHORD or look < COVERED else Action.UNCOVER

    def _move(self, action: Action, square: Square) -> None:
        if self.game.laid or not action.uncovers or self.game.looks[square] not in UNFLAGGED:
            self._apply(action, square)
        elif self.preferences.no_guess:
            self.notice = "Looking for a layout that needs no guess..."
            search = self._dealer.no_guess_search(square, self.game.rules.start)
            self._mover.ask(search, partial(self._lay, action, square))
        else:
            self._lay(action, square, None)

    def _lay(self, action: Action, square: Square, no_guess_layout: Layout | None) -> None:
        self.entry.no_guess = no_guess_layout is not None
        self.game.lay(no_guess_layout or self._dealer.lay(square, self.game.rules.start))
        self._apply(action, square)
        self.caveat = _NOT_FOUND if self.preferences.no_guess and not no_guess_layout else ""
        if action is Action.HINT:
            reason = self.caveat or "The first square is always safe."
            self._remark(f"{_PENALTY} {reason}", square, {})

    def _apply(self, action: Action, square: Square) -> None:
        if self.awaits_clock:
            self.clock.start()
        changed = self.game.apply(Move(self._played_ms, action, square))
        self._clear_remarks()
        if changed and (action.uncovers or action is Action.CHORD or self.game.state.over):
            self._position_changed()
        if action is Action.GIVEN:
            self._wanted_in_view = square
            return
        self._played = self.unsaved = True
        if self.game.state is State.RUNNING:
            self.clock.start()
        elif self.game.state.over:
            self.clock.stop()
            self.odds_on = False

    def _seek_hint(self) -> None:
        game = self.game
        if game.laid:
            from xdemineur_py.play.hint import find_hint

            self.notice = "Thinking..."
            flags = frozenset(squares_with(FLAG, game.looks))
            work = partial(find_hint, game.position(), game.layout, flags)
            self._mover.ask(work, self._give_hint)
        else:
            middle = game.board.square(game.board.columns // 2, game.board.rows // 2)
            self._uncover_as_hint(middle)

    def _give_hint(self, hint: "Hint | None") -> None:
        self.notice = ""
        if hint:
            self._uncover_as_hint(hint.square)
            self._remark(f"{_PENALTY} {hint.reason}", hint.square, hint.lights)

    def _uncover_as_hint(self, square: Square) -> None:
        if self.game.looks[square] == FLAG:
            self._apply(Action.UNMARK, square)
        self._move(Action.HINT, square)

    def _remark(self, notice: str, square: Square, lights: dict[Square, Light]) -> None:
        if not self.game.state.over:
            self.notice, self._lights = notice, lights | {square: Light.SAFE}
            self._wanted_in_view = square

    def _final_statistics(self) -> Statistics:
        return self.entry.final_statistics

    def _ending(self) -> str:
        if not self.game.state.won:
            excuse = "Not a no-guess layout. " if self.caveat else ""
            return excuse + super()._ending()
        hints = f" with {counted(self.game.hints, 'hint')}" if self.game.hints else ""
        if reason := self.entry.unranked_because:
            return f"You won{hints}! Unranked: {reason}."
        if self.entry.rank is None:
            return f"You won{hints}!"
        best = ", a new best time" if self.entry.rank == 1 else ""
        return f"You won{hints}! Rank {self.entry.rank}{best}."
