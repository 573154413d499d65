"""-name, -title and -iconic."""

import os
import subprocess

import pytest
from Xlib import X, Xutil

from tests.program import XDEMINEUR
from tests.windows import Player, running, until
from tests.x11.managers import managed


def text_of(window, name):
    found = window.get_full_property(window.display.get_atom(name), X.AnyPropertyType)
    is_utf8 = found.property_type == window.display.get_atom("UTF8_STRING")
    return found.value.decode("utf-8" if is_utf8 else "latin-1")


def managed_game(desktop):
    listed = desktop.root.get_full_property(desktop.x.get_atom("_NET_CLIENT_LIST"), 0)
    windows = (
        (desktop.x.create_resource_object("window", it) for it in listed.value) if listed else ()
    )
    return next((window for window in windows if window.get_wm_class()), None)


@pytest.mark.parametrize(
    ("title", "shown"), [("Dé", "Dé"), ("Сапёр 扫雷", "Сапёр 扫雷"), (b"a\xff", "a?")]
)
def test_a_title_replaces_the_whole_title_and_a_name_goes_in_the_class(desktop, title, shown):
    command = *XDEMINEUR, "-display", desktop.name, "-name", "mines", "-title", title
    with running(*command, env=os.environ | {"LC_ALL": "C.UTF-8"}):
        (window,) = until(lambda: desktop.find("minefield"))
        window = window.query_tree().parent
        assert window.get_wm_class() == ("mines", "XDémineur")
        for name in "WM_NAME", "_NET_WM_NAME", "WM_ICON_NAME":
            assert text_of(window, name) == shown


def test_iconic_starts_as_an_icon_and_draws_itself_when_it_is_opened(home):
    with managed("openbox", home) as desktop:
        command = *XDEMINEUR, "-display", desktop.name, "-iconic"
        with running(*command, stderr=subprocess.PIPE) as process:
            window = until(lambda: managed_game(desktop))
            assert until(window.get_wm_state).state == Xutil.IconicState
            window.map()
            # The manager slides it in from below the screen.
            until(lambda: desktop.find("xdémineur") and desktop.place(window)[1] < 1000)
            Player(desktop, process).wait_for_text("Settings", window)
