import tomllib

from tests.windows import until


def test_preferences_are_saved_and_applied_at_once(desktop, preferences):
    game = desktop.start()
    game.keys("F5")
    dialog = game.dialog("Preferences")
    game.click_text("Looks", dialog)
    game.click_text("dark", dialog)
    until(lambda: game.screenshot().getpixel((5, 40)) == (0x30, 0x33, 0x38))
    game.click_text("Board", dialog)
    game.click_text("medium", dialog)
    game.wait_for_title("16x16/40")
    game.click_text("Looks", dialog)
    game.click_text("1.5", dialog)
    until(lambda: desktop.place(game.field)[2:] == (16 * 32, 16 * 32))
    saved = tomllib.loads(preferences.read_text())
    assert saved == {"theme": "dark", "difficulty": "medium", "scale": 1.5}


def test_a_custom_board_by_keys_and_typing_fires_no_shortcut(game, preferences):
    game.keys("F5 Down Down 2 0 Down 9 Down 3 0 Return")
    game.wait_for_title("20x9/30")
    game.keys("q Return")
    game.wait_for_text("Mines must be a whole number", game.dialog("Preferences"))
    assert game.end("Escape q") == (0, "")
    assert tomllib.loads(preferences.read_text())["columns"] == 20


def test_a_dialog_pauses_the_game_until_it_is_closed(opened, desktop):
    opened.keys("F1")
    dialog = opened.dialog("Help")
    assert dialog.get_wm_transient_for() == opened.window
    opened.wait_for_title("(paused)")
    opened.click_text("Patterns", dialog)
    opened.wait_for_text("The 1-2-1.", dialog)
    desktop.close(dialog)
    opened.wait_for_title("6x5/4")
    until(lambda: not desktop.find("Help"))
    desktop.close(opened.window)
    assert opened.end("") == (0, "")


def test_a_win_is_ranked_listed_and_replayed_from_the_history(desktop, preferences):
    preferences.write_text('name = "Zoé"\n')
    game = desktop.start("-geometry", "12x1", "-m", "11")
    game.keys("h")
    game.wait_for_text("You won with 1 hint!")
    game.wait_for_text("Rank")
    game.keys("F4")
    dialog = game.dialog("Scores")
    game.wait_for_text("Played 1, won 1 (100%), streak 1", dialog)
    game.wait_for_text("Zoé", dialog)
    game.click_text("History", dialog)
    game.wait_for_text("3BV/s", dialog)
    game.click_text("10.000", dialog)
    game.wait_for_text("Take over")


def test_in_touch_mode_a_dialog_is_finger_sized(desktop):
    game = desktop.start("-touch", "-difficulty", "easy")
    game.keys("F5")
    dialog = game.dialog("Preferences")
    assert game.wait_for_text("Rows", dialog)[1] - game.wait_for_text("Columns", dialog)[1] >= 40
