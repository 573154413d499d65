"""The figures that format 1 did not keep: given 3BV, effective clicks, no-flag play and ZiNi.

They take a replay of each game, which is too slow for a migration that the first click may wait
for. So they are worked out when they are first asked for, and then stored.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from xdemineur_py.core.record import GameRecord
from xdemineur_py.core.statistics import Result
from xdemineur_py.store.database import Database, update
from xdemineur_py.store.errors import StoreError
from xdemineur_py.store.history import History
from xdemineur_py.store.records import DamagedRecordError
from xdemineur_py.store.results import Ending

_BATCH = 200  # Games to a transaction, so that a running game is never locked out for long.


def completed(database: Database, results: Sequence[Result]) -> list[Result]:
    """A game whose record is damaged stays as it was."""
    lacking = [it for it in results if it.statistics and it.statistics.effective_clicks is None]
    done: dict[int, Result] = {}
    writable = True
    for start in range(0, len(lacking), _BATCH):
        with database.reading() as db:
            games = [*_with_records(History(db), lacking[start : start + _BATCH])]
        batch = [_completed(result, record) for result, record in games]
        done.update((result.id, result) for result in batch)
        writable = writable and _stored(database, batch)
    return [done.get(result.id, result) for result in results]


def _with_records(
    history: History, results: Sequence[Result]
) -> Iterator[tuple[Result, GameRecord]]:
    for result in results:
        with suppress(DamagedRecordError):
            yield result, history.record(result.id)


def _completed(result: Result, record: GameRecord) -> Result:
    """What the older release did store stays as it is."""
    assert result.statistics
    ending = Ending.of(record)
    figures = result.statistics._replace(
        effective_clicks=ending.statistics.effective_clicks,
        no_flags=ending.statistics.no_flags,
        bbbv_given=ending.statistics.bbbv_given,
    )
    return result._replace(statistics=figures, zini=ending.zini)


def _stored(database: Database, results: Sequence[Result]) -> bool:
    try:
        with database.writing() as db:
            for result in results:
                assert result.statistics
                row = result.statistics._asdict() | {"zini": result.zini}
                update(db, "results", result.id, row)
    except StoreError:
        return False
    return True
