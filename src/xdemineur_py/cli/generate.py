"""-generate."""

from xdemineur_py.cli import choices
from xdemineur_py.cli.exits import warn
from xdemineur_py.cli.options import Options
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.rules import Start
from xdemineur_py.formats.write import board_text
from xdemineur_py.language import _


def generate(options: Options) -> None:
    preferences, geometry = choices.chosen_preferences(options), choices.chosen_geometry(options)
    start = Start(options.start or Start.CLEAR)  # A saved "safe" would show no opening.
    dealer = choices.chosen_dealer(options, geometry, preferences, choices.WINDOW_BOARD)
    wanted = dealer.league(preferences)
    for number in range(1, (options.generate or 0) + 1):
        first = dealer.opening_square(None)
        verified = dealer.no_guess_search(first, start, wanted.logic)() if wanted.no_guess else None
        if wanted.no_guess and not verified:
            complaint = _("layout {number}: none of that kind was found, so it is an ordinary one")
            warn(complaint.format(number=number))
        layout = verified or dealer.lay(first, start)
        looks = bytearray([COVERED]) * layout.board.squares
        layout.flood(looks, first)
        text = board_text(layout, bytes(looks), no_guess=verified is not None)
        print(text if number == 1 else f"\n{text}", end="")
