"""The rows of a page, as lines of spans."""

from curses import COLOR_RED
from itertools import zip_longest
from typing import NamedTuple

from xdemineur_py.terminal.plot import plot_lines
from xdemineur_py.terminal.skin import Skin
from xdemineur_py.terminal.spans import BOLD, FAINT, PLAIN, REVERSE, Line, Span, Style, length, tail
from xdemineur_py.terminal.squares import row_of_squares
from xdemineur_py.ui.events import ClickControl
from xdemineur_py.ui.rows import (
    Control,
    Controls,
    Diagram,
    Kind,
    Plot,
    Sheet,
    Spot,
    Text,
    Tone,
)
from xdemineur_py.ui.text.wrapping import cells, head, padded, wrap

_TONES = {
    Tone.PLAIN: PLAIN,
    Tone.HEADING: BOLD,
    Tone.MARKED: REVERSE,
    Tone.ERROR: Style(COLOR_RED, bold=True),
    Tone.FAINT: FAINT,
}
_GAP = Span("  ")


class PageLines(NamedTuple):
    lines: list[Line]
    caret: tuple[int, int]  # In the focused control: where typing would go.


def lay_out(page: Sheet, skin: Skin, width: int) -> PageLines:
    lines: list[Line] = []
    caret, focus = (0, 0), page.focus
    labels = [row.label for row in page.rows if isinstance(row, Controls) and row.label]
    label_width = min(max(map(cells, labels), default=0) + length([_GAP]), width // 2)
    for number, row in enumerate(page.rows):
        match row:
            case Text():
                lines += _text(row, width)
            case Diagram():
                lines += _diagram(row, skin, width)
            case Plot():
                lines += plot_lines(row, skin.symbols, width)
            case Controls(controls, label):
                indent = 0 if label is None else label_width
                lines.append([Span(padded(head(label or "", indent), indent))])
                for index, control in enumerate(controls):
                    span = _control(page, (number, index), control, width - indent)
                    _flow(lines, span, indent, width)
                    if (number, index) == focus:
                        blank = cells(span.text) - cells(span.text[:-1].rstrip("_"))
                        caret = length(lines[-1]) - blank, len(lines) - 1
    return PageLines(lines, caret)


def _flow(lines: list[Line], span: Span, indent: int, width: int) -> None:
    """Add a control to the last line, or start another if that one is full."""
    if length(lines[-1]) == indent:
        lines[-1].append(span)
    elif length([*lines[-1], _GAP, span]) <= width:
        lines[-1] += [_GAP, span]
    else:
        lines.append([Span(" " * indent), span])


def _control(page: Sheet, spot: Spot, control: Control, room: int) -> Span:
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
    return Span(text, Style(bold=control.on, reverse=spot == page.focus), ClickControl(*spot))


def _text(row: Text, width: int) -> list[Line]:
    pieces = [row.text] if cells(row.text) <= width else wrap(row.text, width)
    return [[Span(piece, _TONES[row.tone])] for piece in pieces]


def _diagram(row: Diagram, skin: Skin, width: int) -> list[Line]:
    picture = [row_of_squares([*tiles], 0, y, skin) for y, tiles in enumerate(row.tiles)]
    indent = max(width // 5, length(picture[0]) + 2)
    caption, room = row.caption, max(width - indent, 1)
    if any(cells(line) > room for line in caption):
        caption = wrap(" ".join(caption), room)
    return [
        [*(squares or []), Span(" " * (indent - length(squares or []))), Span(text or "")]
        for squares, text in zip_longest(picture, caption)
    ]
