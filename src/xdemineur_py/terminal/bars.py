"""The single lines around the field: the counters, a replay's controls, and the keys."""

import re
from curses import COLOR_GREEN, COLOR_RED
from functools import partial

from xdemineur_py.play.app import App
from xdemineur_py.play.commands import Command, When, command_for, replay_buttons
from xdemineur_py.play.scene import Scene
from xdemineur_py.terminal.skin import Symbols
from xdemineur_py.terminal.spans import BOLD, Act, Line, Span, Style, length

_KEYS_PLAYING = ("Return", "F", "H", "O", "P", "F10", "F1", "Q")
_KEYS_AFTERWARDS = ("Ctrl-N", "R", "O", "F4", "F10", "F1", "Q")
_KEYS_WATCHING = ("Space", "Right", "T", "O", "F1", "Escape")
_KEYS_ALWAYS_SHOWN = 2  # The last ones: how to learn the rest, and how to leave.
_REPLAY_WIDTH = 62


def counters(app: App, width: int) -> Line:
    game, face = app.scene.game, _face(app.scene)._replace(act=app.new_game)
    placed = [Span("Flags "), Span(f"{game.flags}/{game.board.mines}", BOLD)]
    flags = [*placed, Span(", "), Span(str(game.flags_left), BOLD), Span(" left")]
    clock = [Span("Time "), Span(f"{app.scene.time_ms // 1000:03}", BOLD)]
    if length([*flags, face, *clock]) + 2 > width:
        flags, clock = flags[1:2], clock[1:]
    gaps = width - length([*flags, face, *clock])
    before = max(min((width - len(face.text)) // 2 - length(flags), gaps - 1), 1)
    return [*flags, Span(" " * before), face, Span(" " * max(gaps - before, 1)), *clock]


def _face(scene: Scene) -> Span:
    state = scene.game.state
    if scene.hidden:
        return Span("[ :-| paused ]", BOLD)
    if state.won:
        return Span("[ B-) won ]", Style(COLOR_GREEN, bold=True))
    if state.over:
        return Span("[ X-( lost ]", Style(COLOR_RED, bold=True))
    return Span("[ :-) ]", BOLD)


def replay_controls(app: App, symbols: Symbols, room: int) -> Line:
    buttons = [
        Span(f"[{face}]", act=partial(app.run, command))
        for face, command in replay_buttons(app.replay.playing)
    ]
    width = max(min(room, _REPLAY_WIDTH) - length(buttons) - 1, 2)
    played = round(app.replay.progress * width)
    bar = [
        Span(
            symbols.played if cell < played else symbols.across,
            act=partial(app.replay.seek, cell / (width - 1)),
        )
        for cell in range(width)
    ]
    return [*bar, Span(" "), *buttons]


def game_keys(app: App, room: int) -> Line:
    playing = _KEYS_AFTERWARDS if app.scene.game.state.over else _KEYS_PLAYING
    keys = _KEYS_WATCHING if app.mode is When.WATCHING else playing
    entries = [
        key_entry(key, _short_label(command), partial(app.run, command))
        for key in keys
        if (command := command_for(key, app.mode))
    ]
    return key_line(entries, room)


def key_entry(key: str, label: str, act: Act | None = None) -> Line:
    return [Span(key, BOLD, act), Span(f" {label}", act=act)]


def key_line(entries: list[Line], room: int) -> Line:
    line = [span for entry in entries for span in (Span("  "), *entry)][1:]
    if length(line) <= room or len(entries) <= _KEYS_ALWAYS_SHOWN:
        return line
    return key_line(entries[: -_KEYS_ALWAYS_SHOWN - 1] + entries[-_KEYS_ALWAYS_SHOWN:], room)


def _short_label(command: Command) -> str:
    # "Contents" says little outside its menu.
    return command.menu if command.menu == "Help" else re.split(r" or |[,.]", command.label)[0]
