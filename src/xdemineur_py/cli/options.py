"""The table of options, and its parser.

argparse does not fit X habits: it reads `-geometry -0-0` as two options, and `-mx` as `-m x`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from xdemineur_py.cli.exits import USAGE, ExitError
from xdemineur_py.language import _
from xdemineur_py.store.preferences import LEVEL, SETTINGS


class Options(NamedTuple):
    """None stands for an option that was not given, and "" for a value that was left out."""

    file: str | None = None
    geometry: str | None = None
    m: str | None = None
    difficulty: str | None = None
    start: str | None = None
    noguess: bool = False
    logic: str | None = None
    mode: str | None = None
    seed: int | None = None
    board: str | None = None
    daily: str | None = None
    display: str | None = None
    terminal: bool = False
    scale: float | str | None = None
    theme: str | None = None
    touch: bool = False
    name: str | None = None
    title: str | None = None
    iconic: bool = False
    resume: bool = False
    replay: str | None = None
    race: str | None = None
    practice: bool = False
    scoreboard: str | None = None
    scores: bool = False
    history: bool = False
    analyze: str | None = None
    review: str | None = None
    json: bool = False
    generate: int | None = None
    code: str | None = None
    export: str | None = None
    export_id: int | None = None
    import_scores: bool = False
    version: bool = False
    help: bool = False

    @property
    def mines(self) -> int | None:
        """What -m gives, if that is a number."""
        return int(self.m) if self.m and re.fullmatch(r"\+?[0-9]{1,100}", self.m) else None

    def has(self, name: str) -> bool:
        value = getattr(self, name.replace("-", "_"))
        return value is not None and value is not False


class Option(NamedTuple):
    name: str
    value: str  # As the usage shows it. In brackets it may be left out.
    meaning: str
    convert: Callable[[str], object] = str
    short: str = ""


def is_game_id(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,18}", text))


def _integer(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,100}", text):
        raise ValueError(_("must be a whole number"))
    return int(text)


def _count(text: str) -> int:
    if _integer(text) < 1:
        raise ValueError(_("must be 1 or more"))
    return int(text)


def _scale(text: str) -> object:
    return SETTINGS["scale"].checked(float(text) if re.fullmatch(r"\d+\.?\d*", text) else text)


def _day(text: str) -> str:
    from contextlib import suppress
    from datetime import date

    with suppress(ValueError):
        if date.fromisoformat(text).isoformat() == text:
            return text
    raise ValueError(_("must be a date such as 2026-12-25"))


def _scoreboard(text: str) -> str:
    from xdemineur_py.scoreboard.address import normal_url

    return normal_url(text)


# fmt: off
BOARD_OPTIONS = (
    Option("geometry", "GEOM", _("[COLUMNSxROWS][+X+Y]: size in squares, place in pixels")),
    Option("m", "MINES", _("number of mines")),
    Option("difficulty", "LEVEL", _("easy 8x8/10, medium 16x16/40, hard 30x16/99 or evil"),
           LEVEL.checked),
    Option("start", "RULE", _("first uncover: clear, safe or opened"), SETTINGS["start"].checked),
    Option("noguess", "", _("deal layouts that logic alone can clear")),
    Option("logic", "LEVEL", _("the logic that they need: single, pairs or deep"),
           SETTINGS["logic"].checked),
    Option("mode", "NAME", _("classic; fair or strict, where forced guesses are safe"),
           SETTINGS["mode"].checked),
    Option("seed", "N", _("deal the same layouts every time"), _integer),
    Option("board", "FILE", _("play this layout, code or link; - is standard input")),
    Option("daily", "[DATE]", _("play the board of the day, the same for everyone"), _day),
)
PLAY_OPTIONS = (
    Option("resume", "", _("carry on with the latest unfinished game")),
    Option("replay", "[FILE|ID]", _("watch and review a game; alone, the last one")),
    Option("race", "FILE|ID", _("play a game's layout against its replay")),
    Option("practice", "", _("start with drills")),
    Option("scoreboard", "URL", _("send clean wins there; with -scores, print its tables"),
           _scoreboard),
)
DISPLAY_OPTIONS = (
    Option("display", "NAME", _("the X server")),
    Option("terminal", "", _("play in the terminal")),
    Option("scale", "FACTOR", _("size of the drawing, 1 to 4"), _scale),
    Option("theme", "NAME", _("classic, dark or contrast"), SETTINGS["theme"].checked),
    Option("touch", "", _("play by touch")),
    Option("name", "NAME", _("the window's name in WM_CLASS")),
    Option("title", "TEXT", _("the window's title")),
    Option("iconic", "", _("start as an icon")),
)
REPORT_OPTIONS = (
    Option("scores", "", _("print the best times")),
    Option("history", "", _("print every finished game")),
    Option("analyze", "FILE", _("report on a board, a position or a replay")),
    Option("review", "[FILE|ID]", _("print a game's moves with their grades")),
    Option("json", "", _("with the four above: JSON for scripts")),
    Option("generate", "N", _("print N layouts as .board text"), _count),
    Option("code", "[FILE|ID]", _("print the board code of a file or a finished game")),
    Option("export", "FILE [ID]", _("write a game (.evf .board .mbf .txt) or the history (.csv)")),
    Option("import-scores", "", _("take in the scores of GNOME Mines")),
    Option("version", "", _("print the version"), short="v"),
    Option("help", "", _("print this text"), short="h"),
)
# fmt: on
GROUPS = {
    _("The board:"): BOARD_OPTIONS,
    _("Playing:"): PLAY_OPTIONS,
    _("The window or terminal:"): DISPLAY_OPTIONS,
    _("With no display:"): REPORT_OPTIONS,
}
_BY_NAME = {
    name: option
    for group in GROUPS.values()
    for option in group
    for name in filter(None, (option.name, option.short))
} | {"geom": BOARD_OPTIONS[0]}

_JSON_REPORTS = ("scores", "history", "analyze", "review")
_TASKS = ("resume", "replay", "race", "practice", "generate", "code", "export", "import-scores")
_EXCLUSIVE = (  # At most one of each.
    ("file", *_TASKS, *_JSON_REPORTS),
    ("generate", "board"),
    ("file", "board", "daily", "race"),
    ("daily", "resume", "replay", "practice"),
)


def usage() -> str:
    from xdemineur_py.ui.text.wrapping import wrap

    lines = [_("usage: xdemineur [OPTION]... [FILE]")]
    for heading, group in GROUPS.items():
        lines += ["", heading]
        for option in group:
            name, value = option.name, option.value
            spelling = f"-{option.short}, -{name}" if option.short else f"-{name} {value}"
            first, *rest = wrap(option.meaning, 59)
            lines += [f"  {spelling:19}{first}", *(" " * 21 + line for line in rest)]
    alone = _("A FILE alone is a board to play or a replay to watch.")
    dashes = _("An option takes one dash or two. See also: man xdemineur")
    return "\n".join([*lines, "", *wrap(alone, 80), *wrap(dashes, 80)])


def parse(arguments: Sequence[str]) -> Options:
    values: dict[str, Any] = {}
    rest = list(reversed(arguments))
    while rest:
        if _has_value(rest) and rest[-1] and "file" not in values:
            values["file"] = rest.pop()
            continue
        option, value = _next_option(rest)
        values[option.name.replace("-", "_")] = value
        if option.name == "export":
            values["export_id"] = int(rest.pop()) if rest and is_game_id(rest[-1]) else None
    options = Options(**values)
    if not (options.help or options.version):
        _check_together(options)
    return options


def bad_option(argument: str) -> ExitError:
    return ExitError(USAGE, _('bad command line option "{option}"').format(option=argument))


def _next_option(rest: list[str]) -> tuple[Option, object]:
    argument = rest.pop()
    word, joined, text = argument.partition("=")
    option = _BY_NAME.get(word[1:].removeprefix("-")) if word.startswith("-") else None
    if not option or (joined and not option.value):
        raise bad_option(argument)
    if joined:
        return option, _converted(option, text)
    if not option.value:
        return option, True
    if option.value.startswith("[") and not _has_value(rest):
        return option, ""
    if not rest:
        cause = _('bad command line option "{option}": it needs {value}')
        raise ExitError(USAGE, cause.format(option=argument, value=option.value))
    return option, _converted(option, rest.pop())


def _has_value(rest: list[str]) -> bool:
    return bool(rest) and (rest[-1] == "-" or not rest[-1].startswith("-"))


def _converted(option: Option, text: str) -> object:
    try:
        return option.convert(text)
    except ValueError as error:
        cause = _('bad command line option "-{option}": {rule}, not "{value}"')
        cause = cause.format(option=option.name, rule=error, value=text[:40])
        raise ExitError(USAGE, cause) from error


def _check_together(options: Options) -> None:
    for names in _EXCLUSIVE:
        given = [name for name in names if options.has(name)]
        if len(given) > 1 and options.file and given[0] == "file":
            raise bad_option(options.file)
        if len(given) > 1:
            cause = _("-{one} and -{other} cannot be used together")
            raise ExitError(USAGE, cause.format(one=given[0], other=given[1]))
    if options.json and not any(map(options.has, _JSON_REPORTS)):
        raise ExitError(USAGE, _("-json goes with -analyze, -review, -scores or -history"))
