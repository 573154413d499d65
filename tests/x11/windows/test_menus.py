from tests.windows import until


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
