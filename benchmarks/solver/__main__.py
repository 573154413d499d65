"""Print the table: python -m benchmarks.solver"""

from argparse import ArgumentParser

from benchmarks.solver import games, layouts
from benchmarks.solver.table import Row
from benchmarks.tables import markdown


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.solver")
    parser.add_argument("--games", type=int, default=5000, help="how many to play (default 5000)")
    parser.add_argument(
        "--first-seed", type=int, default=0, help="tune from 1000000 up, never on the default seeds"
    )
    options = parser.parse_args()
    if options.games < 10:
        parser.error("--games must be 10 or more")
    seeds = range(options.first_seed, options.first_seed + options.games)
    print(markdown([*map(str.capitalize, Row._fields)], [*layouts.rows(), *games.rows(seeds)]))


if __name__ == "__main__":
    main()
