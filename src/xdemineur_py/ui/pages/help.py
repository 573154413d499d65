"""Help > Contents and Help > About."""

from collections.abc import Iterable
from functools import partial

from xdemineur_py import __version__
from xdemineur_py.language import _
from xdemineur_py.ui.pages.help_topics import TOPICS, Passage
from xdemineur_py.ui.pages.page import Page, tabs
from xdemineur_py.ui.rows import HEIGHT, WIDTH, Diagram, Row, Text, Tone, button
from xdemineur_py.ui.text.wrapping import wrap

_BODY_LINES = HEIGHT - 3  # Less the tabs, the line below them, and the closing row.
_TURNS = {"PageUp": -1, "PageDown": 1}


class HelpPage(Page):
    title = _("Help")
    _topic = next(iter(TOPICS))
    _part = 0  # A long topic comes in several.

    def build(self) -> list[Row]:
        parts = _in_parts(TOPICS[self._topic]())
        self._part %= len(parts)
        text = _("More ({part} of {parts})").format(part=self._part + 1, parts=len(parts))
        more = [button(text, partial(self._turn_by, 1))] if len(parts) > 1 else []
        body = parts[self._part]
        return [tabs(TOPICS, self._topic, self._turn_to), Text(), *body, self.closing_row(*more)]

    def key(self, key: str, text: str) -> bool:
        if key not in _TURNS:
            return super().key(key, text)
        self._turn_by(_TURNS[key])
        return True

    def _turn_to(self, topic: str) -> None:
        self._topic, self._part = topic, 0

    def _turn_by(self, step: int) -> None:
        self._part += step
        self.refresh()
        if self.wanted_focus and self.wanted_focus[0]:  # It stays on the closing row.
            self.wanted_focus = len(self.rows) - 1, self.wanted_focus[1]


class AboutPage(Page):
    title = _("About")

    def build(self) -> list[Row]:
        def lines(*sentences: str) -> list[Row]:
            return [Text(line) for sentence in sentences for line in wrap(sentence, WIDTH)]

        return [
            Text(f"xdémineur {__version__}", Tone.HEADING),
            *lines(_("Classic minesweeper for the X Window System and the terminal.")),
            Text(),
            *lines(
                _("After the original xdémineur by Marc Baudoin."),
                _("Free software, under the MIT licence."),
            ),
            Text(),
            self.closing_row(),
        ]


def _in_parts(passages: Iterable[Passage]) -> list[list[Row]]:
    """Each passage with a blank line after it. One is split only if it is too long for any part."""
    parts: list[list[Row]] = [[]]
    for passage in passages:
        for start in range(0, len(passage), _BODY_LINES - 1):
            rows = [*passage[start : start + _BODY_LINES - 1], Text()]
            if parts[-1] and _height([*parts[-1], *rows]) > _BODY_LINES:
                parts.append([])
            parts[-1] += rows
    return parts


def _height(rows: Iterable[Row]) -> int:
    return sum(max(len(it.tiles), len(it.caption)) if isinstance(it, Diagram) else 1 for it in rows)
