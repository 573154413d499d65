"""A replay's controls: the moments worth a look, the seek bar under them, and the buttons."""

from collections.abc import Iterator, Sequence

from xdemineur_py.ui.bars import Button, Moment, ReplayBar
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape, shape
from xdemineur_py.x11.windows.arrangement import SEEK_MARKS
from xdemineur_py.x11.windows.targets import Bar, Command, Target

_THUMB = 13


def replay_shapes(
    replay: ReplayBar, style: Style, box: Rect, pressed: Target | None
) -> Iterator[Shape]:
    height = style.target_height(widgets.BUTTON_PADDING)
    buttons = box._replace(y=box.bottom - height, height=height)
    marks = box._replace(height=style.px(SEEK_MARKS))
    track = box._replace(y=marks.bottom, height=buttons.y - style.px(4) - marks.bottom)
    width = style.px(_THUMB)
    travel = track.width - width
    thumb = track._replace(x=track.x + int(travel * replay.progress), width=width)
    bar = Bar("seek", marks.joined(track), thumb)

    middle = marks.x + width // 2
    places = {(mark.moment.value, middle + int(travel * mark.share)) for mark in replay.marks}
    yield _marks(marks, tuple(sorted(places))).aimed(bar)
    yield widgets.slider(track, thumb).aimed(bar)
    yield from _buttons(replay.buttons, style, buttons, pressed)


def _buttons(
    buttons: Sequence[Button], style: Style, row: Rect, pressed: Target | None
) -> Iterator[Shape]:
    """Where room is short they lose their padding, and then the longest loses its end."""
    if not buttons:
        return
    gap = style.px(2)
    room = row.width - gap * (len(buttons) - 1)
    texts = [style.width_of(button.widest) for button in buttons]
    for padding in range(max(2 * style.cell, style.finger), style.px(4) - 1, -1):
        widths = [max(text + min(padding, 2 * style.cell), padding) for text in texts]
        if sum(widths) <= room:
            break
    widths[widths.index(max(widths))] -= max(sum(widths) - room, 0)
    x = row.x + (room - sum(widths)) // 2
    for button, width in zip(buttons, widths, strict=True):
        box, target = row._replace(x=x, width=width), Command(button.command)
        yield widgets.button(box, button.face, pressed == target, False).aimed(target)
        x = box.right + gap


@shape
def _marks(pen: Pen, box: Rect, places: tuple[tuple[int, int], ...], /) -> None:
    """A dot for a long thought, a diamond for a forced guess, and a wedge for a mistake."""
    palette, half = pen.palette, (box.height - pen.style.unit) // 2
    top, middle, bottom = box.y, box.y + half, box.y + 2 * half
    pen.fill(palette.background, box)
    for value, x in places:
        match Moment(value):
            case Moment.LONG_THOUGHT:
                around = Rect(x - half, top, 2 * half, 2 * half)
                pen.disc(palette.faint, around.inset(pen.style.unit))
            case Moment.FORCED_GUESS:
                corners = (x, top), (x + half, middle), (x, bottom), (x - half, middle)
                pen.polygon(palette.numbers[0], corners)
            case Moment.MISTAKE:
                wide = half + pen.style.unit
                pen.polygon(palette.numbers[2], ((x - wide, top), (x + wide, top), (x, bottom + 1)))
