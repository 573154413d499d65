"""Every screen in every theme, on a small screen and a 4K one, to look over: `make gallery`."""

import os
import tempfile
from pathlib import Path
from random import Random

from Xlib import Xatom

from scripts.screenshots import half_played, side_by_side
from tests.windows import Desktop, x_server
from xdemineur_py.core.board import LEVELS
from xdemineur_py.store import history
from xdemineur_py.store.preferences import THEMES

GALLERY = Path(__file__).parent.parent / "gallery"
SCREENS = {"640x480": 96, "3840x2160": 192}  # With their dots an inch.

# Keys to press, and then a text to wait for.
GAME = (
    ("", "F1 help"),
    ("h", "+10 s."),
    ("Down o", "Chance of a mine"),
    ("o F10", "Ctrl-N"),
    ("Escape p", "Paused"),
    ("p" + " Right Return Down Return" * 12, "efficient"),
    ("r Right Right", "Take over"),
)
DIALOGS = {
    "Preferences": (("F5", "Your name"),),
    "Scores": (("F4", "streak"), ("Right", "Older")),
    "Help": (
        ("F1", "Every move is saved"),
        ("Right", "Cursor up"),
        ("Right", "Touch mode"),
        ("Right", "The 1-2-1"),
        ("Right", "Step back"),
    ),
    "About": (("F10 Left Down Return", "MIT licence"),),
}


def game_pictures(game):
    for keys, text in GAME:
        game.keys(keys)
        game.wait_for_text(text)
        yield game.screenshot()


def dialog_pictures(game):
    for title, steps in DIALOGS.items():
        for keys, text in steps:
            game.keys(keys)
            dialog = game.dialog(title)
            game.wait_for_text(text, dialog)
            yield game.screenshot(dialog)
        game.keys("Escape")


def add_scores():
    chance = Random(1)
    history.import_scores(
        (LEVELS["medium"], chance.randrange(40, 200 - day) * 1000, (20_000 + day) * 86_400, "Ada")
        for day in range(80)
    )


def main():
    GALLERY.mkdir(exist_ok=True)
    for size, dpi in SCREENS.items():
        with (
            tempfile.TemporaryDirectory() as home,
            x_server(screen=f"{size}x24") as server,
            Desktop(server.name) as desktop,
        ):
            os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
            desktop.root.change_property(
                Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi: %d\n" % dpi
            )
            add_scores()
            for theme in THEMES:
                game = desktop.start(*half_played(home, "medium", 4, 3), "-theme", theme)
                for part, pictures in ("game", game_pictures), ("dialogs", dialog_pictures):
                    side_by_side([*pictures(game)], 4).save(GALLERY / f"{size}-{theme}-{part}.png")
                game.end()
    print(f"The pictures are in {GALLERY}.")


if __name__ == "__main__":
    main()
