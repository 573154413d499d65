"""Whether a loss was the player's fault."""

from collections.abc import Sequence
from typing import NamedTuple

from xdemineur_py.core.board import Square
from xdemineur_py.core.game import Game
from xdemineur_py.core.position import COVERED, FLAG, WRONG_FLAG
from xdemineur_py.core.rules import Action
from xdemineur_py.solver.grade import Judgement, judge_uncover
from xdemineur_py.solver.insight import Insight


class Verdict(NamedTuple):
    judgement: Judgement  # Of the fatal move.
    fatal_risk: float  # On the square that exploded, which may not be the worst of a chord.
    wrong_flags: Sequence[Square]  # Those that a fatal chord trusted.


def verdict(game: Game) -> Verdict:
    """Judge a lost game's last move, from the position that the player saw before it."""
    position, (_, action, square) = game.position(), game.moves[-1]
    insight, squares, wrong_flags = Insight(position), [square], []
    if action is Action.CHORD:
        shown = position.numbers
        around = [near for near in game.board.neighbours(square) if shown[near] == COVERED]
        squares = [near for near in around if game.looks[near] not in (FLAG, WRONG_FLAG)]
        wrong_flags = [near for near in around if game.looks[near] == WRONG_FLAG]
    return Verdict(judge_uncover(insight, squares), insight.risk(game.fatal_square), wrong_flags)
