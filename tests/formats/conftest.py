import pytest

from tests import pictures


@pytest.fixture
def lost():
    game = pictures.game("*.* ...")
    pictures.play(game, "uncover", 1, 0)
    pictures.play(game, "flag", 0, 1, 100)
    pictures.play(game, "uncover", 2, 0, 2000)
    return game
