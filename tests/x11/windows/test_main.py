from pathlib import Path

import pytest
from Xlib import X, Xatom

from tests.windows import Desktop, same, until, x_server
from tests.x11.layouts import BOARD, OPENED
from tests.x11.windows.stage import Stage, frame


def test_it_introduces_itself_to_the_window_manager(desktop):
    game = desktop.start("-geometry", "30x16", "-m", "99")
    window, atom = game.window, desktop.x.get_atom

    def value(name):
        return window.get_full_property(atom(name), X.AnyPropertyType).value

    assert game.title == value("_NET_WM_NAME").decode() == "xdémineur 30x16/99"
    assert window.get_wm_class() == ("xdemineur", "XDémineur")
    assert list(window.get_wm_protocols()) == [atom("WM_DELETE_WINDOW")]
    assert window.get_wm_hints().input == 1
    assert window.get_wm_hints().icon_pixmap.get_geometry().depth == 1
    width, height, *pixels = value("_NET_WM_ICON")
    assert len(pixels) == width * height
    assert 0 < window.get_wm_normal_hints().min_width < game.size[0]
    assert desktop.place(game.field)[2:] == (30 * 21, 16 * 21)


@pytest.mark.parametrize(("offsets", "corner"), [("+30+40", (30, 40)), ("-0-0", None)])
def test_geometry_places_it(desktop, offsets, corner):
    x, y, width, height = desktop.place(desktop.start("-geometry", f"12x5{offsets}").window)
    assert (x, y) == (corner or (1400 - width, 1000 - height))


@pytest.mark.parametrize("depth", [8, 16, 30])
def test_other_depths_with_only_the_built_in_font(board, depth):
    with (
        x_server("-fp", "built-ins", screen=f"640x480x{depth}") as server,
        Desktop(server.name) as desktop,
    ):
        game = desktop.start(*board(BOARD))
        game.click(0, 0)
        game.click(3, 0, 3)
        game.wait_for_text("1/4")
        image = game.screenshot(game.field)
        assert {(0, 0, 255), (255, 0, 0), (255, 255, 255)} < {rgb for _, rgb in image.getcolors()}
        assert all(abs(part - 0xB3) < 8 for part in image.getpixel((10, 10)))
        assert game.end() == (0, "")


@pytest.mark.parametrize("has_fonts", [True, False])
@pytest.mark.parametrize(
    ("scale", "pitch", "zoom"), [(1, 21, 1), (1.5, 32, 2), (2, 42, 2), (3, 63, 3)]
)
def test_squares_and_text_are_sharp_at_every_scale(
    desktop, board, home, scale, pitch, zoom, has_fonts
):
    (home / "fonts.conf").write_text("<fontconfig/>")
    env = {} if has_fonts else {"FONTCONFIG_FILE": str(home / "fonts.conf")}
    game = desktop.start("-scale", scale, *board(BOARD), env=env)
    game.click(0, 0)
    game.wait_for_squares(OPENED)
    assert game.view[0] == pitch
    zooms, scales = ([], [scale]) if has_fonts and scale > 1 else ([zoom], [])
    assert game.find_text("Settings", zooms=zooms, scales=scales)
    assert len(game.screenshot(game.field).getcolors()) == 6  # No blurred edges.


def test_an_untrusted_connection_has_the_outline_font_too(desktop, home):
    game = desktop.start("-scale", 2, env=desktop.untrusted(home))
    assert game.find_text("Settings", zooms=[])
    assert game.end() == (0, "")


def test_a_screen_with_a_colour_map_has_it_without_shades():
    with x_server(screen="800x1000x8") as server, Desktop(server.name) as desktop:
        with Stage(desktop, frame(scale=2)) as stage:
            title = stage.show(stage.frame).crop((0, 0, 300, 32)).convert("L")
        assert {grey for _, grey in title.getcolors()} == {0, 0xB3}


@pytest.mark.parametrize("scale", [1, 2])
def test_plain_text_loads_the_font_library_only_above_scale_1(desktop, scale):
    game = desktop.start("-scale", scale)
    game.keys("F1")
    game.dialog("Help")
    assert ("freetype" in Path(f"/proc/{game.process.pid}/maps").read_text()) == (scale > 1)


def test_a_name_that_the_font_lacks_is_no_error(board, preferences):
    preferences.write_text('name = "Аня 中"\n')
    with x_server("-fp", "built-ins") as server, Desktop(server.name) as desktop:
        game = desktop.start("-scale", 2, *board(BOARD))
        game.keys("F5")
        game.dialog("Preferences")
        assert game.end("Escape q") == (0, "")


def test_a_4k_screen_takes_its_scale_from_xft_dpi():
    with x_server(screen="3840x2160x24") as server, Desktop(server.name) as desktop:
        resources = b"! a comment\nXft.antialias:\t1\nXft.dpi:\t192\n*odd line\n"
        desktop.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, resources)
        desktop.x.sync()
        assert desktop.start("-difficulty", "easy").view[0] == 42


def test_a_small_screen_holds_the_window_and_every_dialog():
    with x_server(screen="640x480x24") as server, Desktop(server.name) as desktop:
        game = desktop.start("-scale", 4)
        windows = [desktop.place(game.window)]
        for keys, title in ("F1", "Help"), ("F4 Right", "Scores"), ("F5", "Preferences"):
            game.keys(keys)
            windows.append(desktop.place(game.dialog(title)))
            game.keys("Escape")
        for x, y, width, height in windows:
            assert 0 <= x <= 640 - width
            assert 0 <= y <= 480 - height


def test_the_squares_grow_with_the_window_and_it_is_not_saved(opened, preferences):
    opened.window.configure(width=900, height=900)
    until(lambda: opened.view[0] >= 63)
    opened.wait_for_squares(OPENED)
    opened.window.configure(width=1, height=1)
    opened.window.configure(width=400, height=400)
    until(lambda: opened.view[0] < 45)
    opened.wait_for_squares(OPENED)
    assert opened.end() == (0, "")
    assert not preferences.read_text()


def test_a_large_field_scrolls_by_wheel_bars_and_cursor(desktop):
    game = desktop.start("-geometry", "200x200")
    _, _, width, height = desktop.place(game.field)
    assert game.size[0] <= 1400
    assert game.size[1] <= 1000
    for button in 5, 5, 4, 7, 7, 7, 6:
        desktop.click(button)
    until(lambda: game.view == (21, 84, 42))
    game.click(10, 10, 3)
    until(lambda: game.squares().split()[8][6] == "F")
    game.point(game.field, width + 7, height - 1)
    desktop.click()
    game.point(game.field, 100, height + 7)
    desktop.press()
    game.point(game.field, width + 30, height + 7)
    desktop.release()
    until(lambda: game.view == (21, 4200 - width, 4200 - height))
    game.point(game.field, 0, 0)
    game.keys("Right")
    until(lambda: game.view == (21, 0, 0))
    game.keys("Down " * 60)
    until(lambda: game.view == (21, 0, 62 * 21 - height))


def test_what_was_covered_is_painted_again(opened, desktop):
    opened.click(3, 0)
    opened.wait_for_text("provably")
    before = opened.screenshot()
    desktop.other_window(50, 10, 100, 190).destroy()
    until(lambda: same(opened.screenshot(), before))


def test_the_clock_of_an_opened_start_runs_with_no_input(desktop):
    game = desktop.start("-start", "opened", "-difficulty", "medium", "-seed", 1)
    until(lambda: "0" in game.squares())
    earlier = game.screenshot()
    until(lambda: not same(game.screenshot(), earlier))


def test_a_window_that_grows_stays_on_the_screen(desktop):
    game = desktop.start("-difficulty", "easy", "-geometry", "-0-0")
    game.keys("3")
    game.wait_for_title("30x16/99")
    x, y, width, height = desktop.place(game.window)
    assert width > 630
    assert x + width <= 1400
    assert y + height <= 1000


def test_a_replay_makes_room_for_its_controls_in_a_resized_window(opened):
    width, height = opened.size
    opened.window.configure(width=width + 1)
    opened.click(3, 0)
    opened.keys("r")
    until(lambda: opened.size[1] > height)
    assert opened.size[0] == width + 1
