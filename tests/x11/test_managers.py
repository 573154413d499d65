"""Under real window managers, and on a VNC server."""

import pytest

from tests.windows import until
from tests.x11.layouts import BOARD, OPENED
from tests.x11.managers import MANAGERS, managed

NORMAL, ICONIC = 1, 3


@pytest.fixture(params=MANAGERS)
def manager(request):
    return request.param


def start_opened(desktop, board, *options):
    game = desktop.start(*options, *board(BOARD))
    game.point_at(0, 0)
    until(lambda: desktop.x.get_input_focus().focus == game.window, "the focus")
    game.click(0, 0)
    game.wait_for_squares(OPENED)
    return game


def test_focus_pauses_and_dialogs_open_and_windows_close(manager, home, board):
    with managed(manager, home) as desktop:
        game = start_opened(desktop, board)
        game.click_text("Game")
        game.wait_for_text("Ctrl-N")
        assert game.title == "xdémineur 6x5/4"
        game.keys("Escape F5")
        dialog = game.dialog("Preferences")
        assert desktop.place(dialog)[2] == dialog.get_wm_normal_hints().max_width  # Not tiled.
        game.click_text("Controls", dialog)
        game.click_text("Use question marks", dialog)
        until((home / "config/xdemineur/preferences.toml").exists)
        desktop.close(dialog)
        until(lambda: not desktop.find("Preferences"))
        game.point_at(0, 0)
        game.wait_for_title("6x5/4")

        other = desktop.other_window()
        game.point(other, 20, 20)
        desktop.click()
        game.wait_for_title("(paused)")
        desktop.close(game.window)
        assert game.end("") == (0, "")


@pytest.mark.parametrize("manager", ["openbox", "i3"])
def test_the_click_that_returns_the_focus_uncovers_nothing(manager, home, board):
    with managed(manager, home) as desktop:
        other = desktop.other_window()
        game = start_opened(desktop, board, "-geometry", "+50+50")
        for _ in range(5):
            game.point(other, 20, 20)
            desktop.click()
            game.wait_for_title("(paused)")
            game.click(3, 0)  # A mine.
            game.wait_for_title("6x5/4")
        game.click(5, 0, 3)
        game.wait_for_squares(OPENED.replace("001...", "001..F", 1))


@pytest.mark.parametrize("manager", ["openbox", "openbox on VNC", "twm"])
def test_placement_resizing_and_iconifying(manager, home, board, preferences):
    preferences.write_text("pause_on_focus = false\n")
    with managed(manager, home) as desktop:
        game = start_opened(desktop, board, "-geometry", "-0-0")
        x, y, width, height = desktop.place(game.window)
        assert 1390 <= x + width <= 1400
        assert 990 <= y + height <= 1000
        game.window.configure(x=100, y=100, width=2 * width, height=2 * height)
        until(lambda: game.view[0] >= 42)
        desktop.send_message(game.window, "WM_CHANGE_STATE", [ICONIC], to_manager=True)
        game.wait_for_title("(paused)")
        game.window.map()
        game.wait_for_title("6x5/4")
        game.wait_for_squares(OPENED)


def test_a_tiling_managers_size_is_accepted_and_not_saved(home, board, preferences):
    with managed("i3", home) as desktop:
        game = start_opened(desktop, board)
        assert game.size[0] > 1300
        assert game.view[0] > 63
    assert not preferences.read_text()


def test_a_pause_that_was_asked_for_outlasts_the_focus(opened, desktop):
    other = desktop.other_window()
    desktop.focus(opened.window)
    opened.keys("p")
    desktop.focus(other)
    desktop.focus(opened.window)
    opened.keys("f F10")
    opened.wait_for_text("Ctrl-N")
    assert opened.title.endswith("(paused)")


def test_a_manager_that_minimises_without_unmapping_pauses_the_game(desktop, board, preferences):
    """As Mutter does."""
    preferences.write_text("pause_on_focus = false\n")
    game = desktop.start(*board(BOARD))
    game.click(0, 0)
    game.wait_for_squares(OPENED)
    for state, title in (ICONIC, "(paused)"), (NORMAL, "6x5/4"):
        game.window.set_wm_state(state=state, icon=0)
        game.wait_for_title(title)
