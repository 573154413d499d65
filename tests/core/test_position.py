import pytest

from tests import pictures
from xdemineur_py.core.board import Board
from xdemineur_py.core.position import in_play


def test_a_position_holds_no_marks_and_no_mines():
    assert pictures.position("12.F?*X#", 3).numbers == pictures.looks("12......")


@pytest.mark.parametrize(
    ("picture", "playing"),
    [("....", True), ("01F?", True), ("001F", False), ("001.", False), ("1X..", False)],
)
def test_a_game_is_in_play_until_it_is_lost_or_cleared(picture, playing):
    assert in_play(Board(4, 1, 1), pictures.looks(picture)) == playing
