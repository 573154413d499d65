"""The lines that only a replay or a race has."""

from curses import COLOR_BLACK, COLOR_BLUE, COLOR_RED, COLOR_WHITE, COLOR_YELLOW

from xdemineur_py.terminal.skin import Symbols
from xdemineur_py.terminal.spans import BOLD, PLAIN, Line, Span, Style, joined, length
from xdemineur_py.ui.bars import Moment, RaceBar, ReplayBar
from xdemineur_py.ui.events import Run, Seek
from xdemineur_py.ui.text.wrapping import cells, head, padded

_MOMENT_STYLES = {
    Moment.LONG_THOUGHT: Style(COLOR_WHITE, COLOR_BLUE, bold=True),
    Moment.FORCED_GUESS: Style(COLOR_BLACK, COLOR_YELLOW),
    Moment.MISTAKE: Style(COLOR_WHITE, COLOR_RED, bold=True),
}


def seek_bar(bar: ReplayBar, symbols: Symbols, width: int) -> Line:
    last = max(width - 1, 1)
    line = [
        Span(symbol, PLAIN, Seek(cell / last))
        for cell, symbol in enumerate(_progress(bar.progress, symbols, last + 1))
    ]
    shapes = dict(zip(Moment, symbols.moments, strict=True))
    for share, moment in sorted(bar.marks, key=lambda mark: mark.moment.value):
        line[round(share * last)] = Span(shapes[moment], _MOMENT_STYLES[moment], Seek(share))
    return line


def replay_buttons(bar: ReplayBar, width: int) -> Line:
    buttons = [
        Span(f"[{padded(face, cells(widest))}]", click=Run(command))
        for command, face, widest in bar.buttons
    ]
    spaced = joined(([button] for button in buttons), Span(" "))
    return spaced if length(spaced) <= width else buttons


def race_bar(bar: RaceBar, symbols: Symbols, width: int) -> Line:
    """Two tracks of one length, side by side."""
    own, rival = (f" {head(name, width // 5)} " for name in (bar.own_name, bar.rival_name))
    track = max((width - cells(own + rival)) // 2, 1)
    return [
        Span(own, BOLD),
        Span(_progress(bar.own, symbols, track)),
        Span(rival),
        Span(_progress(bar.rival, symbols, track), Style(COLOR_RED)),
    ]


def _progress(share: float, symbols: Symbols, width: int) -> str:
    return (symbols.played * round(share * width)).ljust(width, symbols.across)
