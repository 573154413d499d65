"""The rows of a page, as lines of spans."""

from curses import COLOR_RED
from functools import partial
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from xdemineur_py.play.pages.page import Page, Spot
from xdemineur_py.terminal.skin import Skin, Symbols
from xdemineur_py.terminal.spans import BOLD, PLAIN, REVERSE, Line, Span, Style, cells, length, tail
from xdemineur_py.terminal.squares import row_of_squares
from xdemineur_py.ui.pages.rows import Control, Controls, Diagram, Kind, Plot, Text, Tone

_TONES = {
    Tone.PLAIN: PLAIN,
    Tone.HEADING: BOLD,
    Tone.MARKED: REVERSE,
    Tone.ERROR: Style(COLOR_RED, bold=True),
}
_GAP = Span("  ")
_PLOT_HEIGHT = 7


class Sheet(NamedTuple):
    lines: list[Line]
    caret: tuple[int, int]  # In the focused control: where typing would go.


def lay_out(page: Page, skin: Skin, width: int) -> Sheet:
    lines: list[Line] = []
    caret, focus = (0, 0), page.focus
    labels = [row.label for row in page.rows if isinstance(row, Controls) and row.label]
    label_width = min(max(map(len, labels), default=0) + length([_GAP]), width // 2)
    for number, row in enumerate(page.rows):
        match row:
            case Text():
                lines += _text(row, width)
            case Diagram():
                lines += _diagram(row, skin, width)
            case Plot():
                lines += _plot(row, skin.symbols, width)
            case Controls(controls, label):
                indent = 0 if label is None else label_width
                lines.append([Span((label or "").ljust(indent)[:indent])])
                for index, control in enumerate(controls):
                    span = _control(page, (number, index), control, width - indent)
                    _flow(lines, span, indent, width)
                    if (number, index) == focus:
                        blank = cells(span.text) - cells(span.text[:-1].rstrip("_"))
                        caret = length(lines[-1]) - blank, len(lines) - 1
    return Sheet(lines, caret)


def _flow(lines: list[Line], span: Span, indent: int, width: int) -> None:
    """Add a control to the last line, or start another if that one is full."""
    if length(lines[-1]) == indent:
        lines[-1].append(span)
    elif length([*lines[-1], _GAP, span]) <= width:
        lines[-1] += [_GAP, span]
    else:
        lines.append([Span(" " * indent), span])


def _control(page: Page, spot: Spot, control: Control, room: int) -> Span:
    text, chosen_tab = page.text_at(spot), control.kind is Kind.TAB and control.on
    match control.kind:
        case Kind.BUTTON:
            text = f"[ {text} ]"
        case Kind.TAB:
            text = f"[{text}]" if chosen_tab else f" {text} "
        case Kind.CHECK:
            text = f"[{'x' if control.on else ' '}] {text}"
        case Kind.RADIO:
            text = f"({'*' if control.on else ' '}) {text}"
        case Kind.FIELD:
            width = min(control.width, room - 2)
            text = tail(text, width)
            text = f"[{text}{'_' * (width - cells(text))}]"
    return Span(text, Style(bold=control.on, reverse=spot == page.focus), partial(page.click, spot))


def _text(row: Text, width: int) -> list[Line]:
    pieces = [row.text] if len(row.text) <= width else wrap(row.text, width)
    return [[Span(piece, _TONES[row.tone])] for piece in pieces]


def _diagram(row: Diagram, skin: Skin, width: int) -> list[Line]:
    picture = [row_of_squares([*tiles], 0, y, skin) for y, tiles in enumerate(row.tiles)]
    indent = width // 5
    caption = wrap(" ".join(row.caption), max(width - max(indent, length(picture[0]) + 1), 1))
    return [
        [*(squares or []), Span(" " * max(indent - length(squares or []), 1)), Span(text or "")]
        for squares, text in zip_longest(picture, caption)
    ]


def _plot(row: Plot, symbols: Symbols, width: int) -> list[Line]:
    margin = max(len(row.top), len(row.bottom)) + 1
    across = max(width - margin - 1, 1)
    grid = [[" "] * across for _ in range(_PLOT_HEIGHT)]
    for x, y in row.points:
        grid[round((1 - y) * (_PLOT_HEIGHT - 1))][round(x * (across - 1))] = symbols.point
    labels = [row.top, *[""] * (_PLOT_HEIGHT - 2), row.bottom]
    lines = [
        [Span(f"{label} ".rjust(margin) + symbols.down), Span("".join(points), BOLD)]
        for label, points in zip(labels, grid, strict=True)
    ]
    axis = " " * margin + symbols.corners[2] + symbols.across * across
    ends = " " * (margin + 1) + row.left + row.right.rjust(across - len(row.left))
    return [*lines, [Span(axis)], [Span(ends)]]
