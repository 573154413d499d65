"""Help > Contents and Help > About."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from textwrap import wrap

from xdemineur_py import __version__
from xdemineur_py.core.position import COVERED, FLAG
from xdemineur_py.ui.commands import COMMANDS, Command, When
from xdemineur_py.ui.pages.page import Page
from xdemineur_py.ui.pages.rows import Controls, Diagram, Kind, Row, Text, Tone, button
from xdemineur_py.ui.tiles import Light, Tile

_WIDTH = 70
_CAPTION_WIDTH = 48

_RULES = (
    "Mines lie hidden under the squares. Uncover a square and its number tells how many of the"
    " eight around it are mines. Uncover a mine and the game is lost. The first square is safe.",
    "Flag the squares that must be mines. When a number has all its flags, chord it to uncover"
    " the rest of its neighbours at once.",
    "You win when every safe square is uncovered, or when every mine is flagged.",
    "A hint uncovers a safe square and says why, for ten seconds on the clock. The odds are free"
    " once a game is over; before that they leave it unranked.",
    "Every move is saved. Quit whenever you like, and resume later.",
)

_POINTER = (
    ("Mouse", ""),
    ("Left button", "Uncover; on a number, chord"),
    ("Right button", "Flag, then question mark, then blank"),
    ("Middle, or both", "Chord"),
    ("Wheel", "Scroll a large field; with Shift, sideways"),
    ("The face", "New game"),
    ("", ""),
    ("Touch mode", ""),
    ("Tap", "Uncover; on a number, chord; on a flag, remove it"),
    ("Hold", "Place a flag"),
    ("Drag", "Pan a large field"),
)

# In a pattern, F is a mine, + is safe and . is not known.
PATTERNS = (
    (
        ("F100", "1100", "0000"),
        "The corner. A 1 that touches only one covered square has found its mine.",
    ),
    (
        ("..+.", "112.", "001."),
        "The wall. The 1 by the wall has its mine in the two squares above. The next 1 touches"
        " both, so its third square is safe.",
    ),
    (
        ("+F+F+", "11211", "00000"),
        "The 1-2-1. Each 1 allows only one mine, so the 2 needs the two squares above the 1s,"
        " and the rest of the row is safe.",
    ),
)
_PATTERN_TILES = {"F": Tile(FLAG), "+": Tile(COVERED, light=Light.SAFE), ".": Tile(COVERED)}


def _rules() -> list[Row]:
    lines = [line for paragraph in _RULES for line in (*wrap(paragraph, _WIDTH), "")]
    return [*map(Text, lines[:-1])]


def _pointer() -> list[Row]:
    return [
        Text(f"  {name:18}{meaning}") if meaning else Text(name, Tone.HEADING)
        for name, meaning in _POINTER
    ]


def _keys(*modes: When) -> list[Row]:
    def entry(command: Command) -> str:
        return f"{', '.join(command.keys):15}{command.label.rstrip('.'):23}"

    entries = [entry(command) for command in COMMANDS if command.keys and command.when in modes]
    half = (len(entries) + 1) // 2
    pairs = zip_longest(entries[:half], entries[half:], fillvalue="")
    return [Text((left + right).rstrip()) for left, right in pairs]


def _replay() -> list[Row]:
    advice = (
        "Take over to play on from any step, unranked. From the end that undoes the last move;"
        " from the start it tries the board again."
    )
    return [*_keys(When.WATCHING), Text(), *map(Text, wrap(advice, _WIDTH))]


def _patterns() -> list[Row]:
    def tile(symbol: str) -> Tile:
        return _PATTERN_TILES.get(symbol) or Tile(int(symbol))

    diagrams: list[Row] = []
    for picture, caption in PATTERNS:
        tiles = [[*map(tile, row)] for row in picture]
        diagrams += [Diagram(tiles, wrap(caption, _CAPTION_WIDTH)), Text()]
    return diagrams[:-1]


_TOPICS: dict[str, Callable[[], list[Row]]] = {
    "Rules": _rules,
    "Keys": partial(_keys, When.PLAYING, When.ALWAYS),
    "Pointer": _pointer,
    "Patterns": _patterns,
    "Replay": _replay,
}


class HelpPage(Page):
    title = "Help"
    _topic = "Rules"

    def build(self) -> list[Row]:
        tabs = [
            button(topic, partial(self._turn_to, topic), Kind.TAB, on=topic == self._topic)
            for topic in _TOPICS
        ]
        return [Controls(tabs), Text(), *_TOPICS[self._topic](), Text(), self.closing_row()]

    def _turn_to(self, topic: str) -> None:
        self._topic = topic


class AboutPage(Page):
    title = "About"

    def build(self) -> list[Row]:
        return [
            Text(f"xdémineur {__version__}", Tone.HEADING),
            Text("Classic minesweeper for the X Window System and the terminal."),
            Text(),
            Text("After the original xdémineur by Marc Baudoin."),
            Text("Free software, under the MIT licence."),
            Text(),
            self.closing_row(),
        ]
