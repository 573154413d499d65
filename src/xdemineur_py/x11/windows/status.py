"""What stands under the field: the message, and the commands on offer."""

from collections.abc import Iterator, Sequence

from xdemineur_py.ui.frame import Frame, Item, Mood
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import wrapped
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape
from xdemineur_py.x11.windows.arrangement import Arrangement
from xdemineur_py.x11.windows.targets import Command, Target


def status_shapes(frame: Frame, at: Arrangement, pressed: Target | None) -> Iterator[Shape]:
    style, palette, row = at.style, at.style.palette, at.offers
    has_switch = frame.touch and not frame.replay
    box = at.message if frame.offers or has_switch else at.message.joined(row)
    lines = wrapped(frame.message, box.width // style.cell, box.height // style.line)
    for index, line in enumerate(lines):
        place = box._replace(y=box.y + index * style.line, height=style.line)
        yield widgets.label(place, line, palette.ink, palette.background, 0.5)

    if has_switch and frame.mood not in (Mood.WON, Mood.LOST):
        switch = row._replace(width=2 * row.height)
        yield widgets.flag_switch(switch, frame.flagging).aimed(Command("flag_switch"))
        row = row._replace(x=switch.right, width=row.width - switch.width)
    yield from _offers(frame, style, row, pressed)


def _offers(frame: Frame, style: Style, row: Rect, pressed: Target | None) -> Iterator[Shape]:
    """In play they are faint tips. After a game, and for a finger, they are buttons."""
    palette, gap = style.palette, style.px(4)
    as_buttons = frame.touch or frame.mood in (Mood.WON, Mood.LOST)
    texts = _fitted(frame.offers, style, row.width + gap, gap)
    widths = [_width(style, text) for text in texts]
    x = row.centred(sum(widths) + gap * (len(widths) - 1), 0).x
    for offer, text, width in zip(frame.offers, texts, widths, strict=False):
        box, target = row._replace(x=x, width=width), Command(offer.command)
        if as_buttons or pressed == target:
            yield widgets.button(box, text, pressed == target, False).aimed(target)
        else:
            yield widgets.label(box, text, palette.faint, palette.background, 0.5).aimed(target)
        x = box.right + gap


def _fitted(offers: Sequence[Item], style: Style, room: int, gap: int) -> list[str]:
    """Where room is short the keys go, the longest first, and then the last offers."""
    texts = [f"{offer.key} {offer.label}".strip() for offer in offers]
    keyed = sorted(range(len(offers)), key=lambda index: len(offers[index].key))
    while sum(_width(style, text) + gap for text in texts) > room:
        if keyed:
            index = keyed.pop()
            texts[index] = offers[index].label
        else:
            return _fitted(offers[:-1], style, room, gap)
    return texts


def _width(style: Style, text: str) -> int:
    return max(style.width_of(text) + style.px(10), style.finger)
