"""A recording, played through this game's own rules."""

from xdemineur_py.core.game import Game, State
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.rules import Action, Move
from xdemineur_py.formats import recording
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.evf import says_won
from xdemineur_py.formats.mouse import FOREIGN_RULES, Click, Gesture, clicks
from xdemineur_py.formats.values import ReplayFile


def read_replay(data: bytes, kind: str) -> ReplayFile:
    recorded = recording.parse(data, kind)
    game = played(recorded)
    if kind == "evf" and says_won(data) and not game.state.won:
        raise FormatError("the header says that the game was won, but its moves do not win it")
    return ReplayFile(game, recorded.player)


def played(recorded: recording.Recording) -> Game:
    made = clicks(recorded.events)
    game, fits = _play(recorded.layout, made, recorded.question_marks)
    if recorded.question_marks and not (fits and game.state.won):
        # Metasweeper's files have question marks on, yet ms_toollib plays them without.
        unmarked, fits_unmarked = _play(recorded.layout, made, question_marks=False)
        if fits_unmarked and (unmarked.state.won or not fits):
            game = unmarked
    if game.state is State.READY:
        raise FormatError("the replay uncovers no square")
    _set_clock(game.moves, recorded.time_ms)
    return game


def _play(layout: Layout, made: list[Click], question_marks: bool) -> tuple[Game, bool]:
    """The game, and whether it ends just as the clicks do."""
    game = Game.replayed(layout, FOREIGN_RULES)
    start_ms = marks = 0
    for click in made:
        if game.state.over:
            return game, False
        if game.state is State.READY:
            start_ms = click.time_ms
        time_ms = max(click.time_ms - start_ms, game.played_ms)
        if move := _move(game, click, time_ms, question_marks):
            was_blank = game.looks[move.square] == COVERED
            game.apply(move)
            marks += was_blank - (game.looks[move.square] == COVERED)
        if game.state is State.READY and not marks:
            game.moves.clear()  # Clicks on an untouched field are not counted.
    return game, game.state.over


def _move(game: Game, click: Click, time_ms: int, question_marks: bool) -> Move | None:
    """The move that a click counts as, if it counts."""
    square = click.square
    if square is None:
        counts = click.gesture is not Gesture.CHORD and not click.begins_chord
        return _wasted(game, time_ms) if counts and game.moves else None
    if click.gesture is not Gesture.RIGHT:
        action = Action.UNCOVER if click.gesture is Gesture.LEFT else Action.CHORD
        return Move(time_ms, action, square)
    if click.begins_chord and game.looks[square] < COVERED:
        return None
    return Move(time_ms, game.next_mark(square, question_marks), square)


def _wasted(game: Game, time_ms: int) -> Move:
    """A click off the field still counts, so it stays as a move that changes nothing."""
    square = game.moves[-1].square
    return Move(time_ms, Action.UNCOVER if game.looks[square] < COVERED else Action.CHORD, square)


def _set_clock(moves: list[Move], stated_ms: int) -> None:
    """End at the time that the file states: the clock can run on after the last click."""
    if stated_ms:
        moves[:] = [move._replace(time_ms=min(move.time_ms, stated_ms)) for move in moves]
        moves[-1] = moves[-1]._replace(time_ms=stated_ms)
