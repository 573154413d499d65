"""The table of options, and its parser.

argparse does not fit X habits: it reads `-geometry -0-0` as two options, and `-mx` as `-m x`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from xdemineur_py.cli.exits import USAGE, ExitError
from xdemineur_py.store.preferences import LEVEL, SETTINGS

Options: TypeAlias = dict[str, Any]  # By name. One that takes no value holds True.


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
        raise ValueError("must be a whole number")
    return int(text)


def _count(text: str) -> int:
    if _integer(text) < 1:
        raise ValueError("must be 1 or more")
    return int(text)


def _scale(text: str) -> object:
    return SETTINGS["scale"].checked(float(text) if re.fullmatch(r"\d+\.?\d*", text) else text)


BOARD_OPTIONS = (
    Option("geometry", "GEOM", "[COLUMNSxROWS][+X+Y]: size in squares, place in pixels"),
    Option("m", "MINES", "number of mines"),
    Option("difficulty", "LEVEL", "easy 8x8/10, medium 16x16/40 or hard 30x16/99", LEVEL.checked),
    Option("start", "RULE", "first uncover: clear, safe or opened", SETTINGS["start"].checked),
    Option("noguess", "", "deal layouts that logic alone can clear"),
    Option("seed", "N", "deal the same layouts every time", _integer),
    Option("board", "FILE", "play this layout; - is standard input"),
)
PLAY_OPTIONS = (
    Option("display", "NAME", "the X server"),
    Option("terminal", "", "play in the terminal"),
    Option("scale", "FACTOR", "size of the drawing, 1 to 4", _scale),
    Option("theme", "NAME", "classic, dark or contrast", SETTINGS["theme"].checked),
    Option("touch", "", "play by touch"),
    Option("resume", "", "carry on with the latest unfinished game"),
    Option("replay", "[FILE|ID]", "watch a replay; alone, the last game"),
)
REPORT_OPTIONS = (
    Option("scores", "", "print the best times"),
    Option("history", "", "print every finished game"),
    Option("analyze", "FILE", "report on a board, a position or a replay"),
    Option("json", "", "with the three above: JSON for scripts"),
    Option("generate", "N", "print N layouts as .board text", _count),
    Option("export", "FILE [ID]", "write a game (.evf .board .mbf .txt) or the history (.csv)"),
    Option("import-scores", "", "take in the scores of GNOME Mines"),
    Option("version", "", "print the version", short="v"),
    Option("help", "", "print this text", short="h"),
)
_GROUPS = {"The board": BOARD_OPTIONS, "Playing": PLAY_OPTIONS, "With no display": REPORT_OPTIONS}
_BY_WORD = {
    dashes + name: option
    for group in _GROUPS.values()
    for option in group
    for name in filter(None, (option.name, option.short))
    for dashes in ("-", "--")
}
_TASKS = ("resume", "replay", "scores", "history", "analyze", "generate", "export", "import-scores")


def usage() -> str:
    lines = ["usage: xdemineur [OPTION]..."]
    for heading, group in _GROUPS.items():
        lines += ["", f"{heading}:"]
        for name, value, meaning, _, short in group:
            spelling = f"-{short}, -{name}" if short else f"-{name} {value}"
            lines.append(f"  {spelling:19}{meaning}")
    return "\n".join([*lines, "", "An option takes one dash or two. See also: man xdemineur"])


def parse(arguments: Sequence[str]) -> Options:
    options: Options = {}
    rest = list(reversed(arguments))
    while rest:
        argument = rest.pop()
        word, joined, text = argument.partition("=")
        option = _BY_WORD.get(word)
        if not option or (joined and not option.value):
            raise ExitError(USAGE, f'bad command line option "{argument}"')
        if joined:
            options[option.name] = _converted(option, text)
        elif not option.value or (option.value.startswith("[") and not _has_value(rest)):
            options[option.name] = True
        elif rest:
            options[option.name] = _converted(option, rest.pop())
        else:
            raise ExitError(USAGE, f'bad command line option "{argument}": it needs {option.value}')
        if option.name == "export":
            options["export-id"] = int(rest.pop()) if rest and is_game_id(rest[-1]) else None
    if not options.keys() & {"help", "version"}:
        _check_together(options)
    return options


def _has_value(rest: list[str]) -> bool:
    return bool(rest) and (rest[-1] == "-" or not rest[-1].startswith("-"))


def _converted(option: Option, text: str) -> object:
    try:
        return option.convert(text)
    except ValueError as error:
        cause = f'bad command line option "-{option.name}": {error}, not "{text:.40}"'
        raise ExitError(USAGE, cause) from error


def _check_together(options: Options) -> None:
    tasks = [name for name in _TASKS if name in options]
    if "board" in options and "generate" in options:
        tasks.append("board")
    if len(tasks) > 1:
        raise ExitError(USAGE, f"-{tasks[0]} and -{tasks[1]} cannot be used together")
    if "json" in options and not options.keys() & {"analyze", "scores", "history"}:
        raise ExitError(USAGE, "-json goes with -analyze, -scores or -history")
