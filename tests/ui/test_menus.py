import pytest

from tests.ui.driver import Driver
from xdemineur_py.play.commands import COMMANDS, When
from xdemineur_py.play.menus import TITLES


def labels(player):
    return [command.label for command in player.app.menus.items]


def test_the_menus_hold_the_commands():
    player = Driver().press("F10")
    assert TITLES == ("Game", "Settings", "Help")
    assert labels(player)[:5] == ["New game", "Resume", "Hint", "Pause", "Scores..."]
    assert labels(player)[-1] == "Exit"
    assert labels(player.press("Right")) == ["Preferences..."]
    assert labels(player.press("Right")) == ["Contents", "About"]
    assert labels(player.press("Right Left")) == ["Contents", "About"]
    assert labels(player.press("F10")) == []


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        ("Down Down Down Down", "Scores"),
        ("Right", "Preferences"),
        ("Left", "Help"),
        ("A S", "About"),
    ],
)
def test_every_page_opens_from_the_menus_by_keyboard(keys, title):
    player = Driver().press(f"F10 {keys} Return")
    assert (player.app.page.title, labels(player)) == (title, [])
    assert (player.session.cursor, player.game.moves) == (0, [])


def test_up_from_the_first_item_goes_round_to_the_last():
    assert not Driver().press("F10 Up Space").app.running


def test_a_shortcut_closes_the_menu_and_runs():
    player = Driver().click(0).press("F10 P")
    assert player.session.hidden and not labels(player)


def test_a_menu_closes_when_the_focus_leaves():
    player = Driver().press("F10")
    player.app.set_focused(False)
    assert not labels(player)


def test_a_replay_offers_no_hint_and_a_way_out():
    player = Driver().click(0, 2).press("R F10")
    assert "Hint" not in labels(player)
    assert player.press("Up Up Return").app.mode is When.PLAYING


@pytest.mark.parametrize("mode", [When.PLAYING, When.WATCHING])
def test_no_key_has_two_meanings_and_every_command_is_within_the_keyboards_reach(mode):
    commands = [command for command in COMMANDS if mode in command.when]
    keys = [key for command in commands for key in command.keys]
    assert len(keys) == len({*keys})
    assert all(command.keys or command.menu for command in commands)
