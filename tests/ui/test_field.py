from tests.ui.driver import Driver
from xdemineur_py.ui.tiles import SUNK, percent


def test_only_certainty_is_0_or_100_percent():
    assert [percent(chance) for chance in (0, 1e-9, 0.254, 0.9999, 1)] == [0, 1, 25, 99, 100]


def test_a_row_of_tiles_covers_just_the_columns_asked_for():
    scene = Driver("*... .... ...*").click(5).session
    assert [tile.look for tile in scene.tiles(1, range(1, 3))] == [1, 9]
    assert scene.tiles(1, range(1, 3), sunk=[2, 6, 7])[1] == SUNK
