from itertools import combinations

import pytest
from PIL import ImageChops

from xdemineur_py.core.position import COVERED
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.tiles import PLAIN, Light, Tile
from xdemineur_py.x11.connection import PendingConnection
from xdemineur_py.x11.drawing.canvas import Canvas, Pen, Style
from xdemineur_py.x11.drawing.palettes import PALETTES
from xdemineur_py.x11.drawing.squares import PITCH, paint_square

TILES = [
    *PLAIN,
    *(Tile(COVERED, odds) for odds in (0, 50, 100)),
    Tile(COVERED, 50, Light.SAFE),
    Tile(COVERED, light=Light.SAFE),
    Tile(COVERED, light=Light.MINE),
    Tile(COVERED, cursor=True),
    Tile(1, light=Light.SAFE),
    Tile(1, light=Light.PROOF),
    Tile(1, cursor=True),
]


@pytest.mark.parametrize("theme", PALETTES)
def test_every_state_can_be_told_apart_in_greyscale(desktop, theme):
    window = desktop.other_window(0, 0, len(TILES) * PITCH, PITCH)
    canvas = Canvas(PendingConnection(desktop.name).connection())
    pen = Pen(canvas, window.id, Style(PALETTES[theme], 1))
    for index, tile in enumerate(TILES):
        paint_square(pen, Rect(index * PITCH, 0, PITCH, PITCH), tile)
    canvas.server.resources().wait()
    strip = desktop.screenshot(window).convert("L")
    greys = {
        tile: strip.crop((i * PITCH, 0, (i + 1) * PITCH, PITCH)) for i, tile in enumerate(TILES)
    }
    for one, other in combinations(TILES, 2):
        plainly_different = sum(ImageChops.difference(greys[one], greys[other]).histogram()[40:])
        assert plainly_different >= 8, (one, other)
