"""The one table of commands. It feeds the keys of both front ends, the menus and the help.

Keys are named as the help shows them. A letter is upper case, whatever the state of Shift.
"""

from collections.abc import Callable
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from xdemineur_py.ui.gestures import Gesture

if TYPE_CHECKING:
    from xdemineur_py.play.app import App

_PLAY, _PAUSE = "Play", "Pause"


class When(Flag):
    PLAYING = auto()
    WATCHING = auto()
    ALWAYS = PLAYING | WATCHING


class Command(NamedTuple):
    label: str
    keys: tuple[str, ...]
    run: Callable[["App"], object]
    when: When = When.ALWAYS
    menu: str = ""
    button: str = ""  # Its face among the replay's controls.
    repeats: bool = False  # Whether a key that is held down runs it again and again.


def _cursor(label: str, keys: tuple[str, ...], right: int, down: int) -> Command:
    return Command(
        label, keys, lambda app: app.session.move_cursor(right, down), When.PLAYING, repeats=True
    )


def _gesture(label: str, keys: tuple[str, ...], gesture: Gesture) -> Command:
    return Command(label, keys, lambda app: app.session.perform_at_cursor(gesture), When.PLAYING)


def _seek(label: str, keys: tuple[str, ...], by: float, button: str = "") -> Command:
    def run(app: "App") -> None:
        app.replay.seek(app.replay.progress + by)

    return Command(label, keys, run, When.WATCHING, button=button, repeats=True)


def _step(label: str, keys: tuple[str, ...], moves: int, button: str) -> Command:
    return Command(
        label, keys, lambda app: app.replay.step(moves), When.WATCHING, button=button, repeats=True
    )


def _speed(label: str, keys: tuple[str, ...], steps: int, button: str) -> Command:
    return Command(
        label, keys, lambda app: app.replay.change_speed(steps), When.WATCHING, button=button
    )


# fmt: off
COMMANDS = (
    _cursor("Cursor up", ("Up", "W"), 0, -1),
    _cursor("Cursor left", ("Left", "A"), -1, 0),
    _cursor("Cursor down", ("Down", "S"), 0, 1),
    _cursor("Cursor right", ("Right", "D"), 1, 0),
    _gesture("Uncover or chord", ("Return", "Space"), Gesture.CLICK),
    _gesture("Flag, ?, blank", ("F",), Gesture.MARK),

    Command("New game", ("Ctrl-N", "F2"), lambda app: app.new_game(), menu="Game"),
    Command("Resume", ("Ctrl-R",), lambda app: app.resume(), menu="Game"),
    Command("Hint", ("H",), lambda app: app.session.hint(), When.PLAYING, menu="Game"),
    Command("Pause", ("P",), lambda app: app.session.toggle_pause(), When.PLAYING, menu="Game"),
    Command("Scores...", ("F4",), lambda app: app.open_page("scores"), menu="Game"),
    Command("Odds", ("O",), lambda app: app.scene.toggle_odds(), menu="Game"),
    Command("Replay", ("R",), lambda app: app.watch_last(), When.PLAYING, menu="Game"),
    Command("Exit replay", ("Escape",), lambda app: app.stop_watching(),
            When.WATCHING, menu="Game"),
    Command("Exit", ("Q", "Ctrl-Q"), lambda app: app.quit(), menu="Game"),
    Command("Preferences...", ("F5",), lambda app: app.open_page("preferences"), menu="Settings"),
    Command("Contents", ("F1", "?"), lambda app: app.open_page("help"), menu="Help"),
    Command("About", (), lambda app: app.open_page("about"), menu="Help"),
    Command("Menus", ("F10",), lambda app: app.menus.open(0)),
    Command("Close, or quit", ("Escape",), lambda app: app.quit(), When.PLAYING),

    _seek("To the start", ("Home",), -1, button="|<"),
    _step("Step back", ("Left", "A"), -1, button="<"),
    Command("Play or pause", ("Space", "P"), lambda app: app.replay.toggle_playing(),
            When.WATCHING, button=_PLAY),
    _step("Step forward", ("Right", "D"), 1, button=">"),
    _seek("To the end", ("End",), 1, button=">|"),
    _seek("A tenth back", ("PageUp",), -0.1),
    _seek("A tenth forward", ("PageDown",), 0.1),
    _speed("Slower", ("Down", "S", "-"), -1, button="-"),
    _speed("Faster", ("Up", "W", "+"), 1, button="+"),
    Command("Take over", ("T", "Return"), lambda app: app.take_over(),
            When.WATCHING, button="Take over"),
)
# fmt: on


def command_for(key: str, mode: When) -> Command | None:
    return next((it for it in COMMANDS if key in it.keys and mode in it.when), None)


def replay_buttons(playing: bool) -> list[tuple[str, Command]]:
    """Each with its face. They keep their widths, so that none moves under the pointer."""
    toggle = _PAUSE if playing else _PLAY.ljust(len(_PAUSE))
    return [(toggle if it.button == _PLAY else it.button, it) for it in COMMANDS if it.button]
