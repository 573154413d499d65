"""What the options and the preferences together ask for."""

import re

from xdemineur_py.cli.exits import BAD_FILE, USAGE, ExitError, warn
from xdemineur_py.cli.files import label, read_game_file
from xdemineur_py.cli.geometry import Geometry, parse_geometry
from xdemineur_py.cli.options import Options
from xdemineur_py.core.board import LEVELS, Board, with_default_mines
from xdemineur_py.core.position import in_play
from xdemineur_py.formats.values import ReplayFile
from xdemineur_py.play.dealer import Dealer, Fixed
from xdemineur_py.store import preferences_file
from xdemineur_py.store.preferences import Preferences

WINDOW_BOARD = with_default_mines(30, 16)
TERMINAL_BOARD = LEVELS["medium"]
_MIN_COLUMNS = 12
_OVERRIDES = {
    "start": "start",
    "noguess": "no_guess",
    "scale": "scale",
    "theme": "theme",
    "touch": "touch",
}


def chosen_preferences(options: Options) -> Preferences:
    overrides = {key: options[name] for name, key in _OVERRIDES.items() if name in options}
    return preferences_file.load(warn)._replace(**overrides)


def chosen_geometry(options: Options) -> Geometry:
    if "geometry" not in options:
        return Geometry()
    geometry = parse_geometry(options["geometry"])
    if geometry is None:
        warn(f'-geometry "{options["geometry"]:.40}" is not like 30x16+0+0; using the default')
    return geometry or Geometry()


def chosen_dealer(options: Options, geometry: Geometry, fallback: Board) -> Dealer:
    if "board" not in options:
        board = chosen_board(options, geometry, fallback)
        asked_for = any(geometry[:2]) or "m" in options or "difficulty" in options
        return Dealer(board, options.get("seed"), asked_for=asked_for)
    fixed = _fixed(options["board"])
    if "noguess" in options:
        warn("-board plays its layout as it is, so -noguess does nothing")
    return Dealer(fixed.layout.board, options.get("seed"), fixed)


def chosen_board(options: Options, geometry: Geometry, fallback: Board) -> Board:
    """Each part comes from -geometry and -m, else from -difficulty, else from the fallback."""
    level = LEVELS.get(options.get("difficulty", ""))
    board = level or fallback
    if geometry.columns is not None or geometry.rows is not None:
        board = _sized(geometry, board)
        if level and "m" not in options:
            return _with_mines(board, str(level.mines), f"-difficulty {options['difficulty']}")
        if level and level.mines < board.squares:
            board = board._replace(mines=level.mines)
    return _with_mines(board, options["m"], f'-m "{options["m"]:.40}"') if "m" in options else board


def _sized(geometry: Geometry, base: Board) -> Board:
    columns = base.columns if geometry.columns is None else max(geometry.columns, _MIN_COLUMNS)
    rows = base.rows if geometry.rows is None else max(geometry.rows, 1)
    board = with_default_mines(columns, rows)
    if fault := board.fault():
        raise ExitError(USAGE, fault)
    if geometry.columns not in (None, columns) or geometry.rows not in (None, rows):
        warn(f"-geometry takes at least {_MIN_COLUMNS} columns and 1 row; using {columns}x{rows}")
    return board


def _with_mines(board: Board, mines: str, asker: str) -> Board:
    asked = board._replace(mines=int(mines) if re.fullmatch(r"\+?[0-9]{1,100}", mines) else 0)
    if fault := asked.fault():
        warn(f"{asker}: {fault}; using {board.mines}")
        return board
    return asked


def _fixed(name: str) -> Fixed:
    content = read_game_file(name)
    if isinstance(content, ReplayFile):
        return Fixed(content.game.layout)
    if not content.layout:
        raise ExitError(BAD_FILE, f"{label(name)}: it has no [real] section, so no layout to play")
    if content.looks and not in_play(content.board, content.looks):
        warn(f"{label(name)}: its game is over, so the layout is played from the start")
        return Fixed(content.layout)
    return Fixed(content.layout, content.looks)
