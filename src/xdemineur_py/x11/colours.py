"""From colours to the pixel values of a screen, at any depth."""

from xdemineur_py.x11.palettes import all_colours
from xdemineur_py.x11.protocol.server import Server


class Colours:
    def __init__(self, server: Server) -> None:
        self._screen = server.screen
        # With a colour map, every theme is asked for now, so that changing theme takes no trip.
        wanted = [] if server.screen.masks else all_colours()
        self._allocated = {colour: server.graphics.colour(colour.to_bytes(3)) for colour in wanted}

    def pixel(self, colour: int) -> int:
        screen, parts = self._screen, colour.to_bytes(3)
        if screen.masks:
            return sum(map(_within_mask, parts, screen.masks))
        pixel = self._allocated[colour].wait()
        if pixel is None:
            return screen.white if sum(parts) > 3 * 0x80 else screen.black
        return pixel


def _within_mask(part: int, mask: int) -> int:
    lowest_bit = mask & -mask
    return round(part / 0xFF * (mask // lowest_bit)) * lowest_bit
