"""The rows of a page, laid out as widgets."""

from collections.abc import Hashable, Iterator

from xdemineur_py.play.pages.page import Page, Spot
from xdemineur_py.ui.pages.rows import Control, Controls, Diagram, Kind, Plot, Row, Text, Tone
from xdemineur_py.ui.rect import Rect
from xdemineur_py.x11.drawing import widgets
from xdemineur_py.x11.drawing.canvas import Style
from xdemineur_py.x11.drawing.squares import PITCH
from xdemineur_py.x11.drawing.surface import Shape

_MARGIN = 14
_DIAGRAM_COLUMNS = 5
_PLOT_WIDTH, _PLOT_HEIGHT = 380, 96
_AXIS_CHARACTERS = 8


class PageLayout:
    """`width` and `height` are what the page needs; its closing row goes to the bottom right."""

    def __init__(self, page: Page, style: Style, pressed: Hashable = None) -> None:
        self._page, self._style, self._pressed = page, style, pressed
        self._unit, self._focus = style.text_zoom, page.focus
        self._margin = _MARGIN * self._unit
        labels = [len(row.label or "") for row in page.rows if isinstance(row, Controls)]
        self._label_width = style.text_width(max(labels) + 2)

        self._body: list[Shape] = []
        y = self._margin
        for number, row in enumerate(page.rows[:-1]):
            shapes = list(self._row(number, row, self._margin, y))
            self._body += shapes
            gap = 2 * self._unit if isinstance(row, Controls) else 0
            y = max(shape.box.bottom for shape in shapes) + gap
        closing = self._closing(0, y + 4 * self._unit)
        self._closing_size = closing[-1].box.right, closing[-1].box.height
        right = max(self._margin + closing[-1].box.right, *(it.box.right for it in self._body))
        self.width, self.height = right + self._margin, closing[-1].box.bottom + self._margin

    def shapes(self, width: int, height: int) -> list[Shape]:
        closing_width, closing_height = self._closing_size
        x = max(width, self.width) - self._margin - closing_width
        y = max(height, self.height) - self._margin - closing_height
        frame = widgets.frame(Rect(0, 0, width, height), 2 * self._unit, True)
        return [frame, *self._body, *self._closing(x, y)]

    def _closing(self, x: int, y: int) -> list[Shape]:
        rows = self._page.rows
        return list(self._row(len(rows) - 1, rows[-1], x, y))

    def _row(self, number: int, row: Row, x: int, y: int) -> Iterator[Shape]:
        match row:
            case Text():
                yield self._text(row.text, x, y, row.tone)
            case Controls():
                yield from self._controls(number, row, x, y)
            case Diagram():
                yield from self._diagram(row, x, y)
            case Plot():
                yield from self._plot(row, x, y + 4 * self._unit)

    def _text(self, text: str, x: int, y: int, tone: Tone = Tone.PLAIN) -> Shape:
        box = Rect(x, y, self._style.text_width(len(text)), self._style.line + 2 * self._unit)
        return widgets.toned(box, text, tone)

    def _controls(self, number: int, row: Controls, x: int, y: int) -> Iterator[Shape]:
        if row.label is not None:
            yield self._text(row.label, x, y + 3 * self._unit)
            x += self._label_width
        for index, control in enumerate(row.controls):
            shape = self._control((number, index), control, x, y)
            yield shape.aimed((number, index))
            x = shape.box.right + 4 * self._unit

    def _control(self, spot: Spot, control: Control, x: int, y: int) -> Shape:
        style, text, focused = self._style, self._page.text_at(spot), spot == self._focus
        box = Rect(x, y, *widgets.button_size(style, text))
        match control.kind:
            case Kind.LINK:
                line = self._text(text, x, y, Tone.MARKED if focused else Tone.PLAIN)
                return line._replace(box=line.box._replace(height=style.line))
            case Kind.FIELD:
                box = box._replace(width=style.text_width(control.width + 2))
                return widgets.field(box, text, focused, focused and self._page.typed is not None)
            case Kind.CHECK | Kind.RADIO:
                box = box._replace(width=box.width + 13 * self._unit)
                return widgets.switch(box, text, control.kind is Kind.RADIO, control.on, focused)
            case _:
                box = box._replace(width=box.width + style.text_width(1))
                return widgets.button(box, text, control.on or spot == self._pressed, focused)

    def _diagram(self, diagram: Diagram, x: int, y: int) -> Iterator[Shape]:
        pitch = self._style.px(PITCH)
        whole = Rect(x, y, len(diagram.tiles[0]) * pitch, len(diagram.tiles) * pitch)
        yield widgets.frame(whole.inset(-2 * self._unit), 2 * self._unit, False)
        for row, tiles in enumerate(diagram.tiles):
            for column, tile in enumerate(tiles):
                yield widgets.square(Rect(x + column * pitch, y + row * pitch, pitch, pitch), tile)
        for line in diagram.caption:
            text = self._text(line, x + _DIAGRAM_COLUMNS * pitch + self._margin, y)
            yield text
            y = text.box.bottom

    def _plot(self, plot: Plot, x: int, y: int) -> Iterator[Shape]:
        style, palette = self._style, self._style.palette
        axis = Rect(x, y, style.text_width(_AXIS_CHARACTERS), style.line)
        area = Rect(axis.right + 4 * self._unit, y, style.px(_PLOT_WIDTH), style.px(_PLOT_HEIGHT))
        foot = Rect(area.x, area.bottom, area.width // 2, style.line + 6 * self._unit)
        yield widgets.plot(area, tuple(plot.points))
        for box, text, align in (
            (axis, plot.top, 1),
            (axis._replace(y=area.bottom - axis.height), plot.bottom, 1),
            (foot, plot.left, 0),
            (foot._replace(x=foot.right), plot.right, 1),
        ):
            yield widgets.label(box, text, palette.faint, palette.background, align)
