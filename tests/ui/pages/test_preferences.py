import tomllib

import pytest

from tests.ui.driver import Driver
from tests.ui.pages.reader import choose, reach, read
from xdemineur_py.core.board import LEVELS
from xdemineur_py.play.dealer import Dealer
from xdemineur_py.store import preferences_file
from xdemineur_py.store.files import preferences_path


@pytest.fixture
def player():
    return Driver(Dealer(LEVELS["hard"], seed=1)).press("F5")


def saved():
    return tomllib.loads(preferences_path().read_text("utf-8"))


def enter(player, label, text):
    return reach(player, label).type(text).press("Return")


@pytest.mark.parametrize(
    ("control", "key", "value"),
    [
        ("medium", "difficulty", "medium"),
        ("safe", "start", "safe"),
        ("Deal boards that need no guess", "no_guess", True),
        ("Use question marks", "question_marks", False),
        ("Win by flagging every mine", "win_by_flags", False),
        ("Pause when focus leaves", "pause_on_focus", False),
        ("Touch mode", "touch", True),
        ("contrast", "theme", "contrast"),
        ("1.5", "scale", 1.5),
    ],
)
def test_a_choice_is_saved_and_applied_the_moment_it_is_made(player, control, key, value):
    read(choose(player, control))
    assert saved() == {key: value}
    assert getattr(player.app.preferences, key) == value
    assert preferences_file.load(pytest.fail) == player.app.preferences


def test_looking_through_the_page_saves_nothing(player):
    player.press("Tab " * 45 + "Down " * 16 + "Shift-Tab Up Escape")
    assert not preferences_path().exists()


def test_what_an_option_set_for_this_run_is_not_saved_with_another_change():
    choose(Driver(theme="dark", touch=True, start="safe").press("F5"), "Use question marks")
    assert saved() == {"question_marks": False}


def test_a_custom_board_can_be_typed_in_any_order_and_is_remembered(player):
    for label, text in [("Columns", "5"), ("Rows", "4"), ("Mines", "19")]:
        enter(player, label, text)
    assert player.game.board == (5, 4, 19)
    assert saved() == {"difficulty": "custom", "columns": 5, "rows": 4, "mines": 19}
    assert choose(player, "easy").game.board == LEVELS["easy"]
    assert choose(player, "custom").game.board == (5, 4, 19)


def test_the_buttons_beside_a_number_step_it(player):
    reach(player, "Hold time, ms").press("Right Right Return Return Left Return")
    assert saved() == {"hold_ms": 450}


@pytest.mark.parametrize(
    ("label", "text", "complaint"),
    [
        ("Mines", "480", "1 to 479 mines"),
        ("Mines", "many", "whole number"),
        ("Rows", "0", "whole number"),
        ("Rows", "²", "whole number"),
        ("Columns", "1000000", "more than 1,000,000 squares"),
        ("Hold time, ms", "5", "from 100 to 3000"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(player, label, text, complaint):
    assert complaint in read(enter(player, label, text))
    assert player.game.board == LEVELS["hard"]
    assert not preferences_path().exists()


@pytest.mark.parametrize("leave", ["Return", "Tab", "Escape", "Ctrl-Q"])
def test_typing_in_a_field_fires_no_shortcut_and_is_kept_however_it_ends(player, leave):
    reach(player, "Your name").type("Quick Ph? wasd Жx").press("Backspace")
    assert player.app.running and player.app.page.title == "Preferences"
    player.press(leave)
    assert saved() == {"name": "Quick Ph? wasd Ж"}


def test_a_name_stops_at_its_limit(player):
    read(enter(player, "Your name", "x" * 60))
    assert saved() == {"name": "x" * 40}


def test_the_page_fits_with_a_long_login_name(monkeypatch):
    monkeypatch.setenv("LOGNAME", "x" * 100)
    assert "x" * 40 in read(Driver().press("F5"))


def test_it_opens_on_the_board_in_force_so_a_stray_return_loses_no_game():
    driver = Driver(Dealer(LEVELS["hard"], seed=1)).click(0)
    game = driver.game
    assert driver.press("F5 Return").game is game


def test_escape_drops_a_half_typed_number_and_so_loses_no_game(player):
    game = player.game
    reach(player, "Mines").type("17").press("Escape")
    assert player.game is game
    assert not preferences_path().exists()
