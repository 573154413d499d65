"""Boards, games and the history, as files."""

import csv
import io
import re
import time
from collections.abc import Callable, Iterable, Mapping

from xdemineur_py.core.game import Game
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import MINE
from xdemineur_py.core.statistics import Result
from xdemineur_py.formats.evf import write_evf
from xdemineur_py.formats.mbf import write_mbf
from xdemineur_py.formats.text import printable

# The symbol of each look.
_PLAIN = bytes(ord("*" if look == MINE else ".") for look in range(256))
_REAL = b"012345678   *".ljust(256)
_VIEW = b"012345678UF?@X#".ljust(256)

_CSV_HEADER = (
    *("id", "finished_utc", "player", "columns", "rows", "mines", "no_guess", "won", "ranked"),
    *("time_ms", "hints", "3bv", "3bv_solved", "3bv_per_second", "clicks", "efficiency"),
)
# Where a spreadsheet would see a formula begin. Some start a new cell at every semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def board_text(layout: Layout, looks: bytes | None, no_guess: bool) -> str:
    columns, rows, mines = layout.board
    text = (
        "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n"
        f"rows: {rows}\ncolumns: {columns}\nmines: {mines}\n"
        f"game_mode: {'classic_no_guess' if no_guess else 'classic'}\n"
        f"\n[real]\n{_rows(layout.numbers, _REAL, columns)}"
    )
    return text if looks is None else f"{text}\n[view]\n{_rows(looks, _VIEW, columns)}"


def _rows(looks: bytes, symbols: bytes, columns: int) -> str:
    text = looks.translate(symbols).decode()
    return "".join(text[at : at + columns] + "\n" for at in range(0, len(text), columns))


GAME_FORMATS: Mapping[str, Callable[[Game, Result], bytes]] = {
    ".board": lambda game, result: board_text(
        game.layout, bytes(game.looks), result.no_guess
    ).encode(),
    ".mbf": lambda game, _: write_mbf(game.layout),
    ".evf": write_evf,
    ".txt": lambda game, _: _rows(game.layout.numbers, _PLAIN, game.board.columns).encode(),
}


def history_csv(results: Iterable[Result]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_HEADER)
    writer.writerows(map(_csv_row, results))
    return text.getvalue().encode("utf-8-sig")  # Without the BOM, Excel garbles non-ASCII names.


def _csv_row(result: Result) -> list[object]:
    finished = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(result.finished))
    player = _FORMULA.sub("'", printable(result.player))
    facts = ["yes" if fact else "no" for fact in (result.no_guess, result.won, result.ranked)]
    row = [result.id, finished, player, *result.board, *facts, result.time_ms, result.hints]
    if (figures := result.statistics) is None:
        return row + [""] * (len(_CSV_HEADER) - len(row))
    speed, efficiency = f"{figures.bbbv_per_second:.3f}", f"{figures.efficiency:.3f}"
    return [*row, figures.bbbv, figures.bbbv_solved, speed, figures.clicks, efficiency]
