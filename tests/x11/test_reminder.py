"""What a compositor is told. The DAMAGE extension tells a test the same."""

import pytest
from Xlib.ext import damage

from benchmarks.processes import has_alarm
from tests.system.watching import WatchedDesktop
from tests.windows import until, x_server
from tests.x11.layouts import BOARD, OPENED


@pytest.fixture
def desktop():
    """On a server of its own, since an atom lasts as long as its server."""
    with x_server() as server, WatchedDesktop(server) as desktop:
        yield desktop


def rest(game):
    until(lambda: game.desktop.settle() or not has_alarm(game.process.pid), "the game to idle")


@pytest.mark.parametrize("under_mutter", [True, False])
@pytest.mark.parametrize("trusted", [True, False])
def test_only_mutter_is_reminded_of_the_whole_window(desktop, board, home, under_mutter, trusted):
    if under_mutter:
        desktop.x.intern_atom("_MUTTER_HINTS")
    game = desktop.start(*board(BOARD), env={} if trusted else desktop.untrusted(home))
    game.click(0, 0)
    game.wait_for_squares(OPENED)
    game.click(3, 0)
    game.wait_for_text("provably a mine")
    rest(game)
    before = game.screenshot().tobytes()

    def damaged_areas():
        desktop.x.sync()
        events = [desktop.x.next_event() for _ in range(desktop.x.pending_events())]
        return [(it.area.width, it.area.height) for it in events if hasattr(it, "area")]

    desktop.x.damage_query_version()
    game.window.damage_create(damage.DamageReportRawRectangles)
    damaged_areas()  # A new watch begins with the whole window.
    game.keys("F10")
    rest(game)
    game.keys("Escape")
    rest(game)
    assert (damaged_areas()[-1] == game.size) == under_mutter
    assert game.screenshot().tobytes() == before
