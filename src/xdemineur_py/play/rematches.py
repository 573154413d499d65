"""Matches on a layout that has been played before. None of them is ranked."""

from xdemineur_py.core.game import Game, State
from xdemineur_py.core.record import Facts, GameRecord
from xdemineur_py.core.rules import Action, Mode, Move, Rules
from xdemineur_py.core.statistics import clicks
from xdemineur_py.formats.values import first_square
from xdemineur_py.play.clock import Clock
from xdemineur_py.play.match import Match
from xdemineur_py.play.race import Race
from xdemineur_py.store.preferences import Preferences


def retried(match: Match, preferences: Preferences) -> Match:
    game = _from_the_opening(match.game, preferences.rules_for(Mode.CLASSIC))
    return Match(game, _again(match.facts, game, match.game.may_be_punished), match.race)


def undone(match: Match) -> Match:
    """Without its fatal move."""
    lost = match.game
    game = Game.replayed(lost.layout, lost.rules, lost.moves[:-1])
    again = Match(game, _again(match.facts, game, match.game.may_be_punished), match.race)
    again.clock, again.path = Clock(match.played_ms), [*match.path]  # Time is not undone.
    return again


def taken_over(game: Game, facts: Facts) -> Match:
    """From a step of a replay, which does not tell whether a later guess was punished."""
    punished = game.rules.mode is Mode.STRICT
    return Match(game, _again(facts, game, punished)._replace(day=None))


def raced(record: GameRecord, preferences: Preferences) -> Match:
    played = record.replayed()
    game = _from_the_opening(played, preferences.rules_for(Mode.CLASSIC))
    facts = _again(record.facts, game, played.may_be_punished)
    return Match(game, facts._replace(day=None), Race(record))


def _from_the_opening(played: Game, rules: Rules) -> Game:
    """The position that the game set up, or else what the first uncover showed."""
    moves = played.moves[: len(played.moves) - clicks(played)]
    if not moves and (first := first_square(played)) is not None:
        moves = [Move(0, Action.GIVEN, first)]
    return Game.replayed(played.layout, rules._replace(cap_flags=played.rules.cap_flags), moves)


def _again(facts: Facts, game: Game, punished: bool) -> Facts:
    # A layout needs no guess only from its own first square, and only as it was dealt.
    if game.state is State.READY or punished:
        return Facts(known=True)
    return Facts(known=True, no_guess=facts.no_guess, logic=facts.logic, day=facts.day)
