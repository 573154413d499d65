import pytest

from tests.terminal.table import COVERED, OPENED, walk
from tests.terminals import RETURN


@pytest.fixture
def table(play):
    return play(env={"NO_COLOR": "1"})


def test_the_three_buttons(table):
    assert b"\x1b[?1006h" in table.output
    table.click(*table.spot(1, 1))
    x, y = table.spot(4, 0)
    table.click(x + 1, y, button=3)
    table.wait_for_field("0001F. 0001.. 0001.. 0001..")
    table.click(*table.spot(3, 1), button=2)
    table.wait_for_field("0001F. 00011. 00011. 0001..")


def test_reports_in_the_old_form(table):
    x, y = table.spot(0, 0)
    table.send(*(f"\x1b[M{chr(32 + code)}{chr(33 + x)}{chr(33 + y)}" for code in (0, 3)))
    table.wait_for_field(OPENED)


def test_a_press_sinks_its_square_and_a_release_outside_cancels(table):
    table.press(*table.spot(4, 0))
    table.wait_for_field("....0.")
    x, y = table.spot(2, 1)
    table.send(f"\x1b[<32;{x + 1};{y + 1}M")
    table.wait_for_field("...... ..0...")
    table.release(0, 5)
    table.wait_for_field(COVERED)


def test_a_click_on_a_hidden_field_only_carries_on(table):
    mine = table.spot(4, 0)
    table.send(RETURN, "p")
    table.click(*mine)
    table.send(walk(5, 3), "f")
    table.wait_for_field("0001.. 0001.. 0001.. 0001.F")


def test_a_click_beside_an_open_menu_only_closes_it(table):
    mine = table.spot(4, 0)
    table.click(*table.find("Game"))
    table.wait_for("Scores...")
    table.click(*mine)
    table.send("f")
    table.wait_for_field("F..... ......")


def test_the_face_the_menus_and_the_keys_take_clicks(table):
    table.send(RETURN)
    table.wait_for_field(OPENED)
    table.click(*table.find(":-)"))
    table.wait_for_field(COVERED)
    table.click(*table.find("Help"))
    table.click(*table.find("About"))
    table.click(*table.find("[ Close ]"))
    table.click(*table.find("Exit"))
    assert table.wait_for_exit() == 0


def test_the_wheel_scrolls_and_clicks_follow(play):
    table = play("-geometry", "100x100", env={"NO_COLOR": "1"})
    table.send("\x1b[<65;9;9M", "\x1b[<67;9;9M\x1b[<67;9;9m")  # Sideways, xterm also releases.
    table.click(*table.spot(1, 0), button=3)
    table.wait_for_field(".F")
    table.send("\x1b[<64;9;9M", "\x1b[<68;9;9M")
    table.wait_for_field("..... ..... ..... ....F")
