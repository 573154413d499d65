import pytest

from tests.ui.driver import Driver
from xdemineur_py.store import preferences_file
from xdemineur_py.ui.events import LEFT, RIGHT, Pointer, Stroke
from xdemineur_py.ui.front_end import Traits
from xdemineur_py.ui.viewport import Room

WALLED = "..*.. ..*.. ..*.."


def cursors(player, keys):
    return [player.press(key).frame.field.cursor for key in keys.split()]


def test_the_cursor_jumps_to_an_edge():
    assert cursors(Driver(WALLED), "End PageDown Home PageUp") == [4, 14, 10, 0]


def test_tab_goes_round_the_covered_squares_beside_a_number_and_passes_over_flags():
    player = Driver(WALLED).click(0)
    assert cursors(player, "Tab Tab Tab Tab Shift-Tab") == [2, 7, 12, 2, 12]
    assert cursors(player.mark(7), "Shift-Tab Tab") == [2, 12]
    assert cursors(Driver(WALLED), "Tab") == [0]


@pytest.mark.parametrize("keys_first", [False, True])
@pytest.mark.parametrize("key", ["Return", "Space"])
def test_after_mouse_play_a_first_return_only_shows_the_cursor(keys_first, key):
    player = Driver(traits=Traits(keys_first=keys_first)).mouse(6)
    assert player.frame.field.cursor is None
    assert (player.press(key).frame.field.cursor, player.shown) == (0, ".....10")
    assert player.press(key).shown == "01...10"


def test_following_the_cursor_scrolls_by_the_front_ends_step():
    player = Driver("." * 19 + "*")
    player.room = Room(1, 6, 1, step=2)
    offsets = {player.press("D").frame.field.viewport.x for _ in range(19)}
    assert offsets == set(range(0, 15, 2))


@pytest.mark.parametrize(("chords", "won"), [(True, True), (False, False)])
def test_chording_by_button_1_can_be_turned_off(chords, won):
    player = Driver("*... .... ...*", chord_on_click=chords).mouse(5).mouse(0, RIGHT).mouse(5)
    assert player.game.state.won == won


def test_the_switch_of_touch_mode_makes_a_tap_flag():
    def tap(square):
        return player.send(Pointer(Stroke.TOUCH, square, 0), Pointer(Stroke.TAP, square, 0)).shown

    player = Driver(touch=True).click(0).run("flag_switch")
    assert (player.frame.flagging, tap(3), tap(3)) == (True, "01.F...", "01.....")
    player.run("flag_switch")
    assert tap(3) == "01.2..."


@pytest.mark.parametrize("between", ["P P", "F10 F10", "F1 Escape", "F2"])
def test_a_press_comes_to_nothing_if_anything_comes_between_it_and_its_release(between):
    player = Driver().click(0).send(Pointer(Stroke.PRESS, 2, 0, LEFT)).press(between)
    assert not player.send(Pointer(Stroke.RELEASE, 2, 0, LEFT)).game.state.over


def test_zoom_goes_by_steps_from_the_screens_own_scale_and_is_remembered():
    player = Driver(traits=Traits(dpi_scale=1.75))
    keys = ["Ctrl-+", "Ctrl--", "Ctrl-- " * 5, "Ctrl-0", "Ctrl-+ " * 9]
    assert [player.press(key).frame.scale for key in keys] == [2, 1.5, 1, None, 4]
    assert preferences_file.load(pytest.fail).scale == 4


@pytest.mark.parametrize(
    ("choice", "local", "recorded"),
    [("auto", True, True), ("auto", False, False), ("on", False, True), ("off", True, False)],
)
def test_the_pointers_path_is_recorded_by_default_only_on_a_local_display(
    wait, choice, local, recorded
):
    player = Driver(traits=Traits(local=local), record_path=choice)
    player.room = Room(32, 1000, 1000)
    assert player.click(0).frame.follows_pointer == recorded
    for x in (10, 50, 5000):
        wait(100)
        player.send(Pointer(Stroke.MOVE, x, 20))
    path = player.quit() and Driver().press("Ctrl-R").match.path
    assert path == [(100, 5, 10), (200, 25, 10), (300, 111, 10)] * recorded
