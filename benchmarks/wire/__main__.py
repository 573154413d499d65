"""Print the tables: python -m benchmarks.wire"""

import subprocess
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from benchmarks.tables import markdown
from benchmarks.wire import programs, targets
from benchmarks.wire.measuring import ROUND_TRIP_MS, measure
from tests.windows import Desktop, x_server

_HEAD = (
    *("30x16/99", "Start, ms", f"At {ROUND_TRIP_MS} ms", "Round trips", "Start, bytes"),
    *("Repaint, bytes", "Flag, bytes", "Replies in play", "Memory, MB"),
)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.wire")
    parser.add_argument("--runs", type=int, default=5, help="starts to time (default 5)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be 1 or more")
    with (
        TemporaryDirectory() as folder,
        x_server("-extension", "MIT-SHM") as server,  # A remote display shares no memory.
        Desktop(server.name) as desktop,
    ):
        scratch = Path(folder)
        installed = programs.install(scratch)
        ours, peers = programs.ours(installed, scratch, desktop), programs.peers(scratch)
        figures = {it.name: measure(desktop, it, runs) for it in (*ours, *peers)}
        python, xlib = (_bare_ms(installed, code) for code in ("", "import Xlib.protocol.display"))

    rows = [(name, *(f"{figure:,.0f}" for figure in row)) for name, row in figures.items()]
    print(markdown(_HEAD, rows), end="\n\n")
    new, used, late = (figures[program.name] for program in ours)
    print(f"Python alone runs in {python:.0f} ms, and in {xlib:.0f} ms when it imports Xlib.")
    print(f"This game starts in {new.start_ms / xlib:.1f} times that.", end="\n\n")
    print(markdown(targets.HEAD, [*targets.rows(new, used, late, figures.get(programs.ORIGINAL))]))


def _bare_ms(installed: Path, code: str) -> float:
    # A start does not include Python's tidying up, so this leaves that out too.
    command = installed / "python", "-I", "-c", f"{code}\nimport os; os._exit(0)"
    return median(repeat(lambda: subprocess.run(command, check=True), number=1, repeat=21)) * 1000


if __name__ == "__main__":
    main()
