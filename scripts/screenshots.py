"""Makes the README's pictures by playing the real game. Run it with `make screenshots`."""

import os
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from tests.program import XDEMINEUR
from tests.windows import Desktop, running, same, until, x_server
from xdemineur_py.core.board import LEVELS
from xdemineur_py.core.deal import lay
from xdemineur_py.core.game import Game
from xdemineur_py.core.rules import Action, Move, Rules, Start
from xdemineur_py.formats.write import board_text
from xdemineur_py.solver.analysis import analyze

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
GAP = 16


def half_played(folder, level, seed, rounds):
    """The options that start from a game which the solver has played for some rounds."""
    board = LEVELS[level]
    first = board.square(board.columns // 3, board.rows // 2)
    game = Game.replayed(lay(board, first, Start.CLEAR, Random(seed).getrandbits), Rules())
    safe = [first]
    for _ in range(rounds):
        for square in safe:
            game.apply(Move(0, Action.UNCOVER, square))
        analysis = analyze(game.position())
        safe = analysis.safe
    for square in analysis.mined:
        if not set(board.neighbours(square)) & set(safe):
            game.apply(Move(0, Action.FLAG, square))
    path = Path(folder, f"{level}.board")
    path.write_text(board_text(game.layout, bytes(game.looks), no_guess=False))
    return "-board", str(path)


def window(desktop, options, keys, text):
    game = desktop.start(*options)
    game.keys(keys)
    game.wait_for_text(text)
    picture = game.screenshot()
    game.end("Control_L+q")
    return picture


def terminal(desktop, options):
    xterm = "xterm", "-T", "game", "-fa", "DejaVu Sans Mono", "-fs", "10", "-bg", "#1c1c1c"
    command = *xterm, "-fg", "#d0d0d0", "-tn", "xterm-256color", "-e", *XDEMINEUR, "-terminal"
    with running(*command, *options, env=os.environ | {"DISPLAY": desktop.name}):
        window = until(lambda: desktop.find("game"))[0]
        desktop.move(20, 20)
        until(lambda: len(desktop.screenshot(window).getcolors(1 << 16)) > 300)
        drawn = desktop.screenshot(window)
        until(lambda: not same(desktop.screenshot(window), drawn))  # The clock has ticked.
        return desktop.screenshot(window)


def side_by_side(pictures, across):
    width, height = (max(picture.size[axis] for picture in pictures) + GAP for axis in (0, 1))
    sheet = Image.new("RGBA", (width * across - GAP, height * -(-len(pictures) // across) - GAP))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % across * width, index // across * height))
    return sheet


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, x_server() as server, Desktop(server.name) as desk:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home, LC_ALL="C.UTF-8")
        hard, medium = half_played(home, "hard", 11, 9), half_played(home, "medium", 4, 3)
        window(desk, hard, "h", "+10 s.").save(PICTURES / "window.png", optimize=True)
        themes = [
            window(desk, (*medium, "-theme", "dark"), "o", "Chance of a mine"),
            window(desk, (*medium, "-theme", "contrast"), "h F10", "Ctrl-N"),
        ]
        side_by_side(themes, 2).save(PICTURES / "themes.png", optimize=True)
        os.environ["XDG_DATA_HOME"] += "/fresh"
        terminal(desk, hard).save(PICTURES / "terminal.png", optimize=True)


if __name__ == "__main__":
    main()
