"""The line above the field: the flags, the face and the clock."""

from curses import COLOR_GREEN, COLOR_RED

from xdemineur_py.language import _, ngettext, pgettext
from xdemineur_py.terminal.spans import BOLD, Line, Span, Style, length
from xdemineur_py.ui.events import Run
from xdemineur_py.ui.frame import Frame, Mood
from xdemineur_py.ui.text.wrapping import cells

_FACES = {
    Mood.SMILING: (":-)", BOLD),
    Mood.STARTLED: (":-o", BOLD),
    Mood.PAUSED: (pgettext("face", ":-| paused"), BOLD),
    Mood.WON: (pgettext("face", "B-) won"), Style(COLOR_GREEN, bold=True)),
    Mood.LOST: (pgettext("face", "X-( lost"), Style(COLOR_RED, bold=True)),
}


def counters(frame: Frame, width: int) -> Line:
    mines, seconds = frame.field.viewport.board.mines, f"{frame.seconds:03}"
    placed, left = f"{frame.flags}/{mines}", mines - frame.flags
    wording = ngettext("Flags {placed}, {left} left", "Flags {placed}, {left} left", abs(left))
    flags = Span(wording.format(placed=placed, left=left))
    clock = Span(_("Time {seconds}").format(seconds=seconds))
    look, style = _FACES[frame.mood]
    face = Span(f"[ {look} ]", style, Run("new_game"))
    if length([flags, face, clock]) + 2 > width:
        flags, clock = Span(placed), Span(seconds)
    gaps = width - length([flags, face, clock])
    before = max(min((width - cells(face.text)) // 2 - cells(flags.text), gaps - 1), 1)
    return [flags, Span(" " * before), face, Span(" " * max(gaps - before, 1)), clock]
