"""The SQLite file: its schema, its migrations and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from xdemineur_py.formats.text import printable
from xdemineur_py.store.entry import BusyError, StoreError, UnreadableError
from xdemineur_py.store.files import database_path

PATIENCE = 5.0  # Seconds to wait for a lock, where no player is kept waiting.

_PRIMARY_CODE = 0xFF  # The rest of an extended result code only adds detail.
_KINDS = {
    sqlite3.SQLITE_BUSY: BusyError,
    sqlite3.SQLITE_CORRUPT: UnreadableError,
    sqlite3.SQLITE_NOTADB: UnreadableError,
    sqlite3.SQLITE_ERROR: UnreadableError,  # A table is missing.
    None: UnreadableError,  # This package's own checks.
}

# MIGRATIONS[n] takes a database from version n to n + 1. Append to it; never edit a released one.
MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        columns INTEGER NOT NULL,
        rows INTEGER NOT NULL,
        start TEXT NOT NULL,
        win_by_uncovering INTEGER NOT NULL,
        win_by_flags INTEGER NOT NULL,
        cap_flags INTEGER NOT NULL,
        known INTEGER NOT NULL,
        no_guess INTEGER NOT NULL,
        layout BLOB NOT NULL  -- zlib of a byte a square, 1 for a mine
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        action INTEGER NOT NULL,
        square INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE unfinished (
        game INTEGER PRIMARY KEY REFERENCES games,
        owner TEXT,  -- the one process that may write, NULL once it has quit
        turn INTEGER NOT NULL,  -- highest for the game played last, whatever the date says
        touched INTEGER NOT NULL,
        clock_ms INTEGER NOT NULL,
        odds_shown INTEGER NOT NULL,
        player TEXT NOT NULL
    );
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game INTEGER UNIQUE REFERENCES games,  -- NULL for an imported score
        columns INTEGER NOT NULL,
        rows INTEGER NOT NULL,
        mines INTEGER NOT NULL,
        no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        hints INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        player TEXT NOT NULL,
        finished INTEGER NOT NULL,
        bbbv INTEGER,
        bbbv_solved INTEGER,
        clicks INTEGER
    );
    CREATE INDEX by_time ON results (columns, rows, mines, no_guess, time_ms) WHERE ranked;
    CREATE INDEX by_date ON results (columns, rows, mines, no_guess, finished, id, won, game);
    CREATE UNIQUE INDEX imported ON results (columns, rows, mines, finished, time_ms)
        WHERE game IS NULL
    """,
]


@contextmanager
def reading(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """A consistent view. Where nothing was ever stored it is empty, and no file is made."""
    with _explained():
        path = database_path()
        stored = path.exists() and path.stat().st_size
        with closing(_connect(str(path) if stored else ":memory:", patience)) as db:
            db.execute("BEGIN")
            _migrate(db)
            yield db


@contextmanager
def writing(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """One transaction: all of it is stored, or none."""
    with _explained():
        path = database_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(str(path), patience)) as db:
            db.execute("BEGIN IMMEDIATE")
            _migrate(db)
            yield db
            db.execute("COMMIT")


def _connect(path: str, patience: float) -> sqlite3.Connection:
    # The journal mode stays the default, DELETE: WAL needs shared memory, which NFS cannot give.
    # A connection lasts one transaction, so a process that hangs on a dead link holds no lock.
    return sqlite3.connect(path, timeout=patience, isolation_level=None)


def _migrate(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError(f"made by a newer xdemineur (format {version})")
    if version <= 0 and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise sqlite3.DatabaseError("not an xdemineur database")
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        for statement in script.split(";"):  # executescript would commit first.
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {reached}")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{database_path()}: {error.strerror}") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        kind = _KINDS.get(code and code & _PRIMARY_CODE, StoreError)
        raise kind(f"{database_path()}: {printable(str(error))}") from error
    except UnicodeDecodeError as error:  # From SQLite's own words about a garbled schema.
        raise UnreadableError(f"{database_path()}: the file is damaged") from error
