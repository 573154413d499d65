from tests.windows import until
from tests.x11.layouts import BOARD


def test_tap_uncovers_hold_flags_once_and_tap_unflags(desktop, board, preferences):
    preferences.write_text("hold_ms = 1000\n")
    game = desktop.start("-touch", *board(BOARD))
    assert game.view[0] == 42
    game.click(0, 0)
    game.point_at(3, 0)
    desktop.press()
    game.wait_for_squares("001F.. 002... 001... 002... 001...")
    desktop.release()
    game.click(2, 0)
    game.wait_for_squares("001F.. 0022.. 001... 002... 001...")
    game.click(3, 0)
    game.wait_for_squares("001... 0022.. 001... 002... 001...")


def test_a_slow_mouse_click_still_uncovers(desktop, board, preferences):
    preferences.write_text("hold_ms = 100\n")
    game = desktop.start(*board(BOARD))
    game.point_at(4, 1)
    desktop.press()
    pressed = desktop.server_time()
    until(lambda: desktop.server_time() > pressed + 200)
    desktop.release()
    game.wait_for_squares("...... ....2. ...... ...... ......")


def test_a_drag_pans_a_field_that_keeps_its_size_and_uncovers_nothing(desktop, preferences):
    preferences.write_text("hold_ms = 3000\n")
    game = desktop.start("-touch", "-geometry", "60x40")
    game.point(game.field, 400, 300)
    desktop.press()
    game.point(game.field, 316, 174)
    desktop.release()
    until(lambda: game.view == (42, 84, 126))
    assert game.end() == (0, "")
    assert not (preferences.parents[2] / "data").exists()  # No uncover, so no saved game.
