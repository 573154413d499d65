"""-analyze."""

import json
from collections.abc import Iterator
from typing import Any

from xdemineur_py.cli.exits import BAD_FILE, ExitError
from xdemineur_py.cli.files import label, read_game_file
from xdemineur_py.cli.options import Options
from xdemineur_py.core.board import Board
from xdemineur_py.core.game import State
from xdemineur_py.core.layout import Layout
from xdemineur_py.core.position import Position, in_play
from xdemineur_py.core.statistics import statistics, workload
from xdemineur_py.formats.text import counted
from xdemineur_py.formats.values import BoardFile, ReplayFile
from xdemineur_py.solver.analysis import Contradiction, analyze
from xdemineur_py.solver.verdict import verdict
from xdemineur_py.ui.text.figures import seconds
from xdemineur_py.ui.tiles import percent

Report = dict[str, Any]


def print_analysis(options: Options) -> None:
    content = read_game_file(options.analyze or "")
    try:
        report = _on_replay(content) if isinstance(content, ReplayFile) else _on_board(content)
    except Contradiction as error:
        raise ExitError(BAD_FILE, f"{label(options.analyze or '')}: {error}") from error
    print(json.dumps(report) if options.json else "\n".join(_in_words(report)))


def _on_board(content: BoardFile) -> Report:
    board, layout, looks = content
    report = board._asdict() | (_on_layout(layout) if layout else {})
    if looks and in_play(board, looks):
        report |= _on_position(Position.from_looks(board, looks))
    elif looks and not layout:
        analyze(Position.from_looks(board, looks))  # A finished position must be possible too.
    return report


def _on_layout(layout: Layout) -> Report:
    work = workload(layout)
    return {"3bv": work.bbbv, "openings": work.openings}


def _on_position(position: Position) -> Report:
    analysis, board = analyze(position), position.board
    starts = range(0, board.squares, board.columns)
    return {
        "safe": [*map(board.place, analysis.safe)],
        "mined": [*map(board.place, analysis.mined)],
        "probabilities": [[*analysis.probabilities[at : at + board.columns]] for at in starts],
        "exact": analysis.exact,
        "best": None if analysis.best is None else board.place(analysis.best),
    }


def _on_replay(replay: ReplayFile) -> Report:
    game, figures = replay.game, statistics(replay.game)
    report = game.board._asdict() | _on_layout(game.layout) | {"player": replay.player}
    report |= {"3bv_solved": figures.bbbv_solved, "clicks": figures.clicks}
    report |= {"won": game.state.won, "time_ms": figures.time_ms}
    if game.state is State.LOST:
        judged = verdict(game.position(), game.fatal_square)
        report |= {"verdict": judged.sentence, "verdict_kind": judged.kind}
        report["fatal"] = game.board.place(game.fatal_square)
        report |= {"fatal_odds": judged.odds, "best_odds": judged.best_odds}
    elif not game.state.won:
        report["verdict"] = "The game was given up."
    return report


def _in_words(report: Report) -> Iterator[str]:
    yield f"Board: {Board(*(report[key] for key in Board._fields))}"
    if report.keys() == set(Board._fields):
        yield "This game is over, so no square is left to try."
    if "3bv" in report:
        yield f"3BV: {report['3bv']}, with {counted(report['openings'], 'opening')}"
    if report.get("player"):
        yield f"Player: {report['player']}"
    if "won" in report:
        yield (
            f"{'Won' if report['won'] else 'Lost'} in {seconds(report['time_ms'])} s,"
            f" with {report['3bv_solved']} of the 3BV done in {counted(report['clicks'], 'click')}"
        )
    if "fatal" in report:
        yield f"Fatal square (column,row): {_places([report['fatal']])}"
    if "verdict" in report:
        yield report["verdict"]
    if "probabilities" in report:
        yield f"Safe (column,row): {_places(report['safe'])}"
        yield f"Mined: {_places(report['mined'])}"
        yield f"Best to try: {_places([report['best']] if report['best'] else [])}"
        yield f"Chance of a mine, in percent ({'exact' if report['exact'] else 'not exact'}):"
        for row in report["probabilities"]:
            yield "".join(f"{'.' if chance is None else percent(chance):>4}" for chance in row)


def _places(places: list[tuple[int, int]]) -> str:
    return " ".join(f"{column + 1},{row + 1}" for column, row in places) or "none"
