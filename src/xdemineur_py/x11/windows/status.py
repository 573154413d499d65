"""What stands under the field: the message, and the commands on offer."""

from collections.abc import Iterator, Sequence

from xdemineur_py.ui.frame import Frame, Item, Mood
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import wrapped
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.canvas import Pen
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape, shape
from xdemineur_py.x11.windows.arrangement import Arrangement
from xdemineur_py.x11.windows.targets import Command, Target

_ENDINGS = Mood.WON, Mood.LOST
_SHORT_KEY = 2  # A tip is there to teach such a key.


def status_shapes(frame: Frame, at: Arrangement, pressed: Target | None) -> Iterator[Shape]:
    style, palette, row = at.style, at.style.palette, at.offers
    has_switch = frame.touch and not frame.replay
    box = at.message if frame.offers or has_switch else at.message.joined(row)
    lines = wrapped(frame.message, box.width // style.cell, box.height // style.line)
    for index, line in enumerate(lines):
        place = box._replace(y=box.y + index * style.line, height=style.line)
        yield widgets.label(place, line, palette.ink, palette.background, 0.5)

    if has_switch and frame.mood not in _ENDINGS:
        switch = row._replace(width=2 * row.height)
        yield widgets.flag_switch(switch, frame.flagging).aimed(Command("flag_switch"))
        row = row._replace(x=switch.right, width=row.width - switch.width)
    yield from _offers(frame, style, row, pressed)


def _offers(frame: Frame, style: Style, row: Rect, pressed: Target | None) -> Iterator[Shape]:
    """In play they are faint tips. After a game, and for a finger, they are buttons."""
    palette, gap = style.palette, style.px(4)
    as_buttons = frame.touch or (frame.mood in _ENDINGS and not frame.replay)
    offers = _fitted(frame.offers, style, row.width + gap, gap, 0 if as_buttons else _SHORT_KEY)
    x = row.centred(sum(_width(style, offer) + gap for offer in offers) - gap, 0).x
    for offer in offers:
        box, target = row._replace(x=x, width=_width(style, offer)), Command(offer.command)
        if as_buttons or pressed == target:
            yield _button(box, offer, pressed == target).aimed(target)
        else:
            tip = widgets.label(box, _tip(offer), palette.faint, palette.background, 0.5)
            yield tip.aimed(target)
        x = box.right + gap


def _fitted(offers: Sequence[Item], style: Style, room: int, gap: int, spared: int) -> list[Item]:
    """Where room is short the keys longer than `spared` go, and then the last offers."""
    kept = list(offers)
    while sum(_width(style, offer) + gap for offer in kept) > room:
        longest = max(kept, key=lambda offer: len(offer.key))
        if len(longest.key) <= spared:
            return _fitted(offers[:-1], style, room, gap, spared)
        kept[kept.index(longest)] = longest._replace(key="")
    return kept


def _tip(offer: Item) -> str:
    return f"{offer.key} {offer.label}".strip()


def _width(style: Style, offer: Item) -> int:
    return max(style.width_of(_tip(offer)) + style.px(10), style.finger)


@shape
def _button(pen: Pen, box: Rect, offer: Item, sunk: bool, /) -> None:
    """The key follows the label, and is faint, as in a menu."""
    ink, paper = pen.palette.inks(chosen=sunk)
    text = box.centred(pen.style.width_of(_tip(offer)), box.height)
    pen.fill(paper, box)
    pen.text(offer.label, ink, paper, text)
    pen.text(offer.key, ink if sunk else pen.palette.faint, paper, text, align=1)
    pen.bevel(box, pen.style.px(2), raised=not sunk)
