from tests.windows import until
from tests.x11.managers import managed


def test_by_pointer_with_shortcuts_and_without_pausing(opened):
    opened.click_text("Game")
    opened.wait_for_text("Ctrl-N")
    assert opened.title == "xdémineur 6x5/4"
    opened.click_text("Pause")
    opened.wait_for_title("(paused)")
    until(lambda: not opened.find_text("Ctrl-N"))


def test_by_one_drag_across_the_titles(game, desktop):
    game.point(game.window, *game.wait_for_text("Game"))
    desktop.press()
    game.point(game.window, *game.wait_for_text("Help"))
    game.point(game.window, *game.wait_for_text("About"))
    desktop.release()
    game.wait_for_text("Marc Baudoin", game.dialog("About"))


def test_by_keys(game):
    game.keys("F10 Right Right")
    game.wait_for_text("Preferences...")
    game.keys("Escape")
    until(lambda: not game.find_text("Preferences..."))
    assert game.end("F10 Up Return") == (0, "")


def test_the_click_that_closes_a_menu_uncovers_nothing(game):
    game.keys("F10")
    game.wait_for_text("Ctrl-N")
    game.click(5, 4)
    game.click(5, 0, 3)
    game.wait_for_squares(".....F " + "...... " * 4)


def test_the_smallest_window_holds_the_longest_menu(desktop):
    game = desktop.start("-geometry", "12x1")
    game.keys("F10")
    game.wait_for_text("Exit")


def test_a_menu_that_floats_beyond_the_window_can_be_used_under_a_manager(home):
    with managed("openbox", home) as desktop:
        game = desktop.start("-geometry", "12x1", "-touch")
        game.click_text("Game")
        _, y = game.wait_for_text("Exit", desktop.root)
        assert y > sum(desktop.place(game.window)[1::2])
        game.click_text("Exit", desktop.root)
        assert game.end("") == (0, "")
