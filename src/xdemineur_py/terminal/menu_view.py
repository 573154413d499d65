"""The menu bar, and the menu that hangs from it."""

from functools import partial

from xdemineur_py.play.menus import TITLES, Menus
from xdemineur_py.terminal.canvas import Canvas
from xdemineur_py.terminal.spans import BOLD, PLAIN, REVERSE, Span, cells, length
from xdemineur_py.ui.rect import Rect


def draw_menus(canvas: Canvas, menus: Menus, title: str) -> None:
    if menus.opened is not None:
        canvas.cover(menus.close)
    titles = [_title(menus, index) for index in range(len(TITLES))]
    room = canvas.width - length(titles)
    rest = f"{title} " if cells(title) < room else ""
    canvas.put(0, 0, [*titles, Span(rest.rjust(room), REVERSE)])
    if menus.opened is not None:
        _draw_items(canvas, menus, length(titles[: menus.opened]))


def _title(menus: Menus, index: int) -> Span:
    if index == menus.opened:
        return Span(f" {TITLES[index]} ", BOLD, menus.close)
    return Span(f" {TITLES[index]} ", REVERSE, partial(menus.open, index))


def _draw_items(canvas: Canvas, menus: Menus, x: int) -> None:
    items = menus.items
    label_width = max(len(item.label) for item in items)
    texts = [f" {item.label:{label_width}}  {''.join(item.keys[:1]):>6} " for item in items]
    # On a low screen the menu slides up, to keep the chosen item in sight.
    top = min(2, canvas.height - 1 - (menus.chosen or 0))
    box = Rect(max(min(x + 1, canvas.width - len(texts[0]) - 1), 0), top, len(texts[0]), len(texts))
    canvas.frame(box)
    for index, text in enumerate(texts):
        style = REVERSE if index == menus.chosen else PLAIN
        canvas.put(box.x, top + index, [Span(text, style, partial(_run, menus, index))])
    canvas.caret = None


def _run(menus: Menus, index: int) -> None:
    menus.chosen = index
    menus.run_chosen()
