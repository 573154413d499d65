"""The reports on a long history, beside SQLite's own reading: python -m benchmarks.history"""

import os
import subprocess
import sys
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from benchmarks.tables import markdown
from xdemineur_py.core.board import LEVELS
from xdemineur_py.core.deal import lay
from xdemineur_py.core.game import Game
from xdemineur_py.core.position import COVERED
from xdemineur_py.core.rules import Action, Move, Rules, Start
from xdemineur_py.store import database, history, records
from xdemineur_py.store.entry import Entry
from xdemineur_py.store.files import database_path

GAMES = 100_000

_REPORTS = "-scores", "-scores -json", "-history", "-history -json"
_BARE = "import sqlite3, sys; [*sqlite3.connect(sys.argv[1]).execute('SELECT * FROM results')]"


def played(random: Random) -> Entry:
    """A game of some level, which uncovers squares in order until it is won or meets a mine."""
    layout = lay(random.choice([*LEVELS.values()]), 0, Start.CLEAR, random.getrandbits)
    game, careful = Game.replayed(layout, Rules()), random.random() < 0.5
    for square in range(layout.board.squares):
        if game.looks[square] == COVERED and not (careful and layout.is_mine(square)):
            game.apply(Move(game.played_ms + random.randrange(900), Action.UNCOVER, square))
    return Entry(game)


def fill() -> None:
    """Whole records, moves and all, so that the file is as large as a real one."""
    random = Random(1)
    entries = [played(random) for _ in range(1000)]
    with database.writing() as db:
        for number in range(GAMES):
            entry = random.choice(entries)
            game_id = records.insert_game(db, entry)
            records.append_moves(db, game_id, entry)
            history.enter(db, game_id, entry, 1_700_000_000 + 600 * number)


def milliseconds(*arguments: str) -> str:
    def run() -> None:
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)

    return f"{median(repeat(run, number=1, repeat=5)) * 1000:,.0f}"


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        fill()
        rows = [(it, milliseconds("-m", "xdemineur_py", *it.split())) for it in _REPORTS]
        rows.append(("Python only fetching them", milliseconds("-c", _BARE, str(database_path()))))
        size = database_path().stat().st_size / 1e6
    print(markdown((f"{GAMES:,} games, {size:.0f} MB", "ms"), rows))


if __name__ == "__main__":
    main()
