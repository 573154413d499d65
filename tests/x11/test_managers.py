"""Under real window managers, and on a VNC server."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from Xlib import X

from tests.windows import Desktop, running, until, x_server
from tests.x11.layouts import BOARD, OPENED

ICONIC = 3

_FONTS = "".join(
    f'{part}Font "fixed"\n' for part in ("Title", "Resize", "Menu", "Icon", "IconManager")
)
MANAGERS = {
    "openbox": (["openbox", "--sm-disable"], None),
    "openbox on VNC": (["openbox", "--sm-disable"], None),
    "twm": (["twm", "-f"], f"RandomPlacement\nNoGrabServer\n{_FONTS}"),
    "i3": (["i3", "-c"], "# i3 config file (v4)\nfont fixed\nfocus_follows_mouse no\n"),
}


@contextmanager
def managed(name, home):
    command, configuration = MANAGERS[name]
    if configuration:
        (home / "manager").write_text(configuration)
        command = [*command, home / "manager"]
    if name == "openbox on VNC":
        vnc = "-rfbport", "-1", "-rfbunixpath", home / "vnc", "-geometry", "1400x1000"
        server = x_server(*vnc, "-depth", "24", program="Xtigervnc")
    else:
        server = x_server()
    with server as xvfb, Desktop(xvfb.name) as desktop:
        env = os.environ | {"DISPLAY": xvfb.name, "HOME": str(home), "LC_ALL": "C"}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(*command, env=env, **quiet):
            until(lambda: takes_windows(desktop), f"{name} to start")
            yield desktop


def takes_windows(desktop):
    """A manager that is starting can drop a request, so a window is offered until it is taken."""
    if not desktop.root.get_attributes().all_event_masks & X.SubstructureRedirectMask:
        return False
    probe = desktop.root.create_window(0, 0, 50, 50, 0, 0)
    until(lambda: probe.map() or probe.get_wm_state())
    probe.destroy()
    return True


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
        until(lambda: game.view[0] == 42)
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
