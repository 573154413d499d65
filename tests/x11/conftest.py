import pytest

from tests.x11.layouts import BOARD, OPENED


@pytest.fixture
def game(desktop, board):
    return desktop.start(*board(BOARD))


@pytest.fixture
def opened(game):
    game.click(0, 0)
    game.wait_for_squares(OPENED)
    return game


@pytest.fixture
def preferences(home):
    path = home / "config" / "xdemineur" / "preferences.toml"
    path.parent.mkdir(parents=True)
    path.touch()
    return path
