"""The top line of the main window: the menus' titles, the caption and the flags placed."""

from collections.abc import Iterator, Sequence

from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.rect import Rect
from xdemineur_py.ui.text.wrapping import cells, wrapped
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.style import Style
from xdemineur_py.x11.drawing.surface import Shape
from xdemineur_py.x11.windows.arrangement import Arrangement
from xdemineur_py.x11.windows.targets import Title


def title_boxes(style: Style, bar: Rect, titles: Sequence[str]) -> list[Rect]:
    """Side by side from the left, and closer together where room is short."""
    widths = [*map(style.width_of, titles)]
    padding = min(2 * style.cell, max(bar.width - sum(widths), 0) // len(titles))
    boxes, x = [], bar.x
    for width in widths:
        boxes.append(bar._replace(x=x, width=width + padding))
        x = boxes[-1].right
    return boxes


def menu_bar_shapes(frame: Frame, at: Arrangement) -> Iterator[Shape]:
    style, palette, bar = at.style, at.style.palette, at.menu_bar
    boxes = title_boxes(style, bar, frame.menus.titles)
    for index, (title, box) in enumerate(zip(frame.menus.titles, boxes, strict=True)):
        ink, paper = palette.inks(chosen=index == frame.menus.opened)
        yield widgets.label(box, title, ink, paper, 0.5).aimed(Title(index))

    mines = frame.field.viewport.board.mines
    width = style.width_of(f"{mines}/{mines}")
    count = bar._replace(x=bar.right - style.px(6) - width, width=width)
    flag = bar._replace(x=count.x - style.px(18), width=style.px(18))
    if flag.x >= boxes[-1].right:
        yield widgets.flag(flag)
        yield widgets.label(count, f"{frame.flags}/{mines}", palette.ink, palette.background, 1)

    left = boxes[-1].right + style.cell
    spare = bar._replace(x=left, width=flag.x - 2 * style.cell - left)
    yield from _caption(frame, style, *((at.caption, 0.5) if at.caption.height else (spare, 1)))


def _caption(frame: Frame, style: Style, box: Rect, align: float) -> Iterator[Shape]:
    """An alert stands to its left, and has the first claim on the room."""
    palette, room = style.palette, box.width // style.cell
    if frame.alert:
        (alert,) = wrapped([frame.alert], room - 2, 1)
        badge = box.centred((cells(alert) + 2) * style.cell, style.line)._replace(x=box.x)
        yield widgets.label(badge, alert, palette.paper, palette.error, 0.5)
        room, align = room - cells(alert) - 3, 1
        box = box._replace(x=box.right - room * style.cell, width=room * style.cell)
    if room > len("..."):
        for caption in wrapped([frame.caption], room, 1):
            yield widgets.label(box, caption, palette.faint, palette.background, align)
