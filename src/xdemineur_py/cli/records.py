"""-scores, -history, -export and -import-scores."""

import json
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from xdemineur_py.cli.exits import BAD_FILE, IO_ERROR, USAGE, ExitError
from xdemineur_py.cli.files import stored_game
from xdemineur_py.cli.options import Options
from xdemineur_py.core.board import Board
from xdemineur_py.core.statistics import Result
from xdemineur_py.formats import gnome
from xdemineur_py.formats.errors import FormatError
from xdemineur_py.formats.read import MAX_BYTES
from xdemineur_py.formats.text import counted, printable
from xdemineur_py.formats.write import GAME_FORMATS, history_csv
from xdemineur_py.play import tables
from xdemineur_py.store import database, history, saved_games
from xdemineur_py.store.entry import StoreError, UnreadableError
from xdemineur_py.store.files import data_home, write_atomically

_NO_GAMES = "No game has been finished yet."


def print_scores(options: Options) -> None:
    _retire_old_games()
    with database.reading() as db:
        leagues = [history.standings(db, league) for league in history.leagues(db)]
    if "json" in options:
        ranks = (pair for standings in leagues for pair in enumerate(standings.best, 1))
        _print_list(_as_object(result) | {"rank": rank} for rank, result in ranks)
        return
    blocks = []
    for standings in leagues:
        lines = [tables.score_line(standings, rank + 1) for rank in range(len(standings.best))]
        table = [tables.SCORES_HEADING, *lines] if lines else [tables.NO_SCORES]
        blocks.append("\n".join([f"{standings.league}: {tables.summary(standings)}", *table]))
    print("\n\n".join(blocks) or _NO_GAMES)


def print_history(options: Options) -> None:
    _retire_old_games()
    results = history.results()
    if "json" in options:
        _print_list(map(_as_object, results))
    elif results:
        print(f"{tables.HISTORY_HEADING}  {'Board':18}  Player")
        for result in results:  # So that a pager or `head` need not wait for the last line.
            print(_history_line(result))
    else:
        print(_NO_GAMES)


def export(options: Options) -> None:
    name, result_id = options["export"], options["export-id"]
    extension = Path(name).suffix.lower()
    if extension not in (*GAME_FORMATS, ".csv"):
        raise ExitError(
            USAGE, f"-export {name}: the name must end in {', '.join(GAME_FORMATS)} or .csv"
        )
    if extension == ".csv" and result_id is not None:
        raise ExitError(USAGE, f"-export {name}: a .csv file holds every game, so it takes no ID")
    _retire_old_games()
    try:
        if extension == ".csv":
            data = history_csv(history.results())
        else:
            entry, result = stored_game(result_id)
            data = GAME_FORMATS[extension](entry.game, result)
        write_atomically(Path(name), data)
    except FormatError as error:
        raise ExitError(BAD_FILE, f"{name}: {error}") from error
    except OSError as error:
        raise ExitError(IO_ERROR, f"{name}: {error.strerror}") from error


def import_scores(_: Options) -> None:
    paths = sorted(path for pattern in gnome.SCORE_FILES for path in data_home().glob(pattern))
    if not paths:
        print(f"No scores of GNOME Mines were found under {printable(str(data_home()))}.")
        return
    scores, skipped = [], 0
    for path in paths:
        found, faults = _read_scores(path)
        scores += found
        skipped += len(faults)
        print(printable(f"{path}: {counted(len(found), 'score')}"))
        for fault in faults:
            print(f"  skipped {fault}")
    try:
        # Of a game that several generations repeat, the copy with a name goes first.
        taken = history.import_scores(sorted(scores, key=lambda it: (it.finished, not it.player)))
    except UnreadableError:
        raise
    except StoreError as error:
        raise ExitError(IO_ERROR, str(error)) from error
    print(
        f"Took in {counted(taken, 'score')}."
        f" Skipped {len(scores) - taken} already known and {skipped} unreadable."
    )


def _read_scores(path: Path) -> tuple[list[gnome.Score], list[str]]:
    try:
        with path.open("rb") as file:
            return gnome.read_scores(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        return [], [f"the file: {error.strerror}"]


def _retire_old_games() -> None:
    saved_games.unfinished(database.PATIENCE)


def _history_line(result: Result) -> str:
    league = _league_name(result.board, result.no_guess)
    return f"{tables.history_line(result)}  {league:18}  {printable(result.player)}".rstrip()


@cache
def _league_name(board: Board, no_guess: bool) -> str:
    return str(history.League(board, no_guess))


def _as_object(result: Result) -> dict[str, object]:
    figures = result.statistics
    return {
        "id": result.id,
        **result.board._asdict(),
        "no_guess": result.no_guess,
        "won": result.won,
        "time_ms": result.time_ms,
        "hints": result.hints,
        "ranked": result.ranked,
        "player": result.player,
        "finished": time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(result.finished)),
        "3bv": figures and figures.bbbv,
        "3bv_solved": figures and figures.bbbv_solved,
        "clicks": figures and figures.clicks,
    }


def _print_list(objects: Iterable[dict[str, object]]) -> None:
    """An object to a line, which suits both people and line-minded tools."""
    print("[" + ",\n ".join(map(json.dumps, objects)) + "]")
