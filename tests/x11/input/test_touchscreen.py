"""Real fingers, under a real window manager."""

from contextlib import closing

import pytest

from tests.windows import Desktop, until
from tests.x11.fingers import TouchGrab, touch_server
from tests.x11.layouts import BOARD, OPENED
from tests.x11.managers import manager_on

FLAGGED = OPENED.replace("001.", "001F", 1)
LARGE = "-geometry", "80x60"


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("xorg")
    with (
        touch_server(folder) as (name, glass),
        Desktop(name) as desktop,
        manager_on(desktop, "openbox", folder),
    ):
        yield name, glass


@pytest.fixture
def desktop(screen):
    with Desktop(screen[0]) as desktop:
        yield desktop


@pytest.fixture
def glass(screen, desktop):
    yield screen[1]
    screen[1].lift_all()


@pytest.fixture(params=["XInput", "button 1"])
def start(request, desktop, home):
    """Without XInput it takes `-touch` to make a finger of button 1."""

    def start(*options):
        if request.param == "XInput":
            return focused(desktop.start(*options))
        return focused(desktop.start("-touch", *options, env=desktop.untrusted(home)))

    return start


def focused(game):
    game.desktop.focus(game.window)
    return game


def within(game, window, x, y):
    left, top, _, _ = game.desktop.place(window)
    return left + x, top + y


def square(game, column, row):
    pitch, x, y = game.view
    return within(game, game.field, column * pitch + pitch // 2 - x, row * pitch + pitch // 2 - y)


def text(game, words, window=None):
    return within(game, window or game.window, *game.wait_for_text(words, window))


def outlast_a_hold(desktop):
    began = desktop.server_time()
    until(lambda: desktop.server_time() > began + 600)


def test_a_tap_uncovers_a_hold_flags_and_a_tap_chords_or_unflags(start, glass, board):
    game = start(*board(BOARD))
    glass.tap(square(game, 0, 0))
    game.wait_for_squares(OPENED)
    glass.down(square(game, 3, 0))  # A mine.
    game.wait_for_squares(FLAGGED)
    glass.up()
    glass.tap(square(game, 2, 0))
    game.wait_for_squares("001F.. 0022.. 001... 002... 001...")
    glass.tap(square(game, 3, 0))
    game.wait_for_squares("001... 0022.. 001... 002... 001...")
    assert game.end() == (0, "")


def test_menus_and_dialogs_take_taps_after_a_tap_on_the_field(start, glass, board, desktop):
    game = start(*board(BOARD))
    glass.tap(square(game, 0, 0))
    game.wait_for_squares(OPENED)
    glass.tap(text(game, "Settings"))
    glass.tap(text(game, "Preferences"))
    glass.tap(text(game, "Close", game.dialog("Preferences")))
    until(lambda: not desktop.find("Preferences"), "the dialog to close")
    game.wait_for_squares(OPENED)
    glass.down(square(game, 3, 0))
    game.wait_for_squares(FLAGGED)


def test_one_finger_pans_and_uncovers_nothing(start, glass, home):
    game = start(*LARGE)
    x, y = within(game, game.field, 400, 300)
    glass.down((x, y))
    for step in range(1, 5):
        glass.slide((x - 20 * step, y - 30 * step))
    glass.up()
    until(lambda: game.view[1:] == (80, 120), lambda: game.view)
    assert game.end() == (0, "")
    assert not (home / "data").exists()  # No uncover, so no saved game.


@pytest.mark.parametrize("lifted_first", [1, 2])
def test_a_second_finger_neither_uncovers_nor_flags(desktop, glass, board, lifted_first):
    game = focused(desktop.start(*board(BOARD)))
    for linger in (False, True):
        glass.down(square(game, 3, 0))
        glass.down(square(game, 3, 4), 2)
        glass.up(lifted_first)
        if linger:
            glass.tap(square(game, 5, 4), 3)
            outlast_a_hold(desktop)
        glass.lift_all()
    glass.tap(square(game, 0, 0))
    game.wait_for_squares(OPENED)


def test_two_fingers_pan(desktop, glass):
    game = focused(desktop.start(*LARGE))
    x, y = within(game, game.field, 300, 400)
    for rise in range(0, 101, 10):
        for finger in (1, 2):
            (glass.slide if rise else glass.down)((x + 200 * finger, y - rise), finger)
    glass.lift_all()
    until(lambda: game.view == (21, 0, 100), lambda: game.view)


def test_a_pinch_zooms_about_its_middle_and_uncovers_nothing(desktop, glass, home):
    game = focused(desktop.start(*LARGE))
    x, y = within(game, game.field, 400, 300)
    glass.down((x, y))
    glass.down((x + 100, y), 2)
    glass.slide((x + 140, y), 2)
    until(lambda: game.view[0] > 21 and min(game.view[1:]) > 0, lambda: game.view)
    glass.slide((x + 90, y), 2)
    until(lambda: game.view[0] == 21, lambda: game.view)
    glass.lift_all()
    assert game.end() == (0, "")
    assert not (home / "data").exists()


def test_a_finger_left_on_a_dialog_that_closes_blocks_nothing(desktop, glass, board):
    game = focused(desktop.start(*board(BOARD)))
    game.keys("F1")
    dialog = game.dialog("Help")
    glass.down(within(game, dialog, 3, 3))
    desktop.close(dialog)
    until(lambda: not desktop.find("Help"), "the dialog to close")
    glass.up()
    glass.tap(square(focused(game), 0, 0))
    game.wait_for_squares(OPENED)


def test_the_tap_that_returns_the_focus_uncovers_nothing(start, glass, board, desktop):
    other = desktop.other_window(1000, 800)
    game = start("-geometry", "+50+50", *board(BOARD))
    glass.tap(square(game, 0, 0))
    game.wait_for_squares(OPENED)
    desktop.focus(other)
    game.wait_for_title("(paused)")
    glass.tap(square(game, 3, 0))  # A mine.
    game.wait_for_title("6x5/4")
    game.wait_for_squares(OPENED)
    glass.down(square(game, 3, 0))
    game.wait_for_squares(FLAGGED)


def test_touches_that_a_manager_holds_back_mean_what_they_would_have(desktop, glass, board):
    game = focused(desktop.start(*board(BOARD)))
    with closing(TouchGrab(desktop.name)) as manager:
        glass.down(square(game, 3, 0))  # A mine.
        glass.tap(square(game, 3, 2), 2)
        glass.up()
        manager.decide(2, keep=False)

        glass.tap(square(game, 3, 0))
        manager.decide(1, keep=True)

        glass.tap(square(game, 0, 0))
        outlast_a_hold(desktop)
        manager.decide(1, keep=False)
        game.wait_for_squares(OPENED)
