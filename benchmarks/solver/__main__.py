"""Print the table: python -m benchmarks.solver [PART...]"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor

from benchmarks.solver import games, layouts, modes
from benchmarks.solver.table import Row
from benchmarks.tables import markdown

PARTS = {
    "plain": layouts.plain_rows,
    "deep": layouts.deep_rows,
    "games": games.rows,
    "modes": modes.rows,
}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.solver")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default all)")
    parser.add_argument(
        "--games", type=int, default=5000, help="the most games or layouts a row (default 5000)"
    )
    parser.add_argument(
        "--first-seed", type=int, default=0, help="tune from 1000000 up, never on the default seeds"
    )
    options = parser.parse_args()
    if options.games < 10:
        parser.error("--games must be 10 or more")
    if not PARTS.keys() >= set(options.parts):
        parser.error(f"the parts are {', '.join(PARTS)}")
    seeds = range(options.first_seed, options.first_seed + options.games)
    with ProcessPoolExecutor() as pool:
        rows = [row for part in options.parts or PARTS for row in PARTS[part](seeds, pool)]
    print(markdown([*map(str.capitalize, Row._fields)], rows))


if __name__ == "__main__":
    main()
