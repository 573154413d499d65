"""Another program's side of the clipboard."""

import subprocess
from contextlib import contextmanager

from tests.windows import running, until


def owner(desktop):
    return desktop.x.get_selection_owner(desktop.x.get_atom("CLIPBOARD"))


def xclip(desktop, *options):
    return "xclip", "-display", desktop.name, "-selection", "clipboard", *options


@contextmanager
def xclip_holding(desktop, home, data, *options):
    (home / "copied").write_bytes(data)
    before, command = owner(desktop), xclip(desktop, "-quiet", *options, home / "copied")
    with running(*command, stderr=subprocess.DEVNULL):
        until(lambda: owner(desktop) != before, "xclip to take the clipboard")
        yield
