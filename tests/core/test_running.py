from random import Random

import pytest

from tests import pictures
from xdemineur_py.core.game import Game
from xdemineur_py.core.record import GameRecord, PathPoint
from xdemineur_py.core.rules import Action, Move, Rules
from xdemineur_py.core.running import running_statistics
from xdemineur_py.core.statistics import statistics


def test_the_figures_after_each_move_are_those_of_the_game_so_far():
    endings = set()
    for random in map(Random, range(150)):
        layout = pictures.layout_of(6, 4, random.sample(range(24), 3))
        game, expected = Game.replayed(layout, Rules()), []
        path = [
            PathPoint(37 * at, random.randrange(96), at) for at in range(random.choice((0, 60)))
        ]
        while not game.state.over and len(game.moves) < 40:
            move = Move(50 * len(game.moves), random.choice([*Action]), random.randrange(24))
            if not (move.action.uncovers and layout.is_mine(move.square)) or random.random() < 0.2:
                game.apply(move)
                expected.append(pytest.approx(statistics(game, path)))
        endings.add(game.state.name)
        record = GameRecord(game.rules, layout, game.moves, path=path)
        assert list(running_statistics(record)) == expected
    assert endings >= {"LOST", "WON_BY_UNCOVERING", "RUNNING"}
