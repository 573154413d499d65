"""The SQLite file: opening it, bringing its format up to date, and its transactions."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from xdemineur_py.formats.text import printable
from xdemineur_py.language import _
from xdemineur_py.store.errors import BusyError, StoreError, UnreadableError
from xdemineur_py.store.files import make_folder
from xdemineur_py.store.schema import MIGRATIONS

_PRIMARY_CODE = 0xFF  # The rest of an extended result code only adds detail.
_KINDS = {
    sqlite3.SQLITE_BUSY: BusyError,
    sqlite3.SQLITE_CORRUPT: UnreadableError,
    sqlite3.SQLITE_NOTADB: UnreadableError,
    sqlite3.SQLITE_ERROR: UnreadableError,  # A table is missing.
    None: UnreadableError,  # This package's own checks.
}


class Database:
    """A connection lasts one transaction, so a process that hangs on a dead link holds no lock."""

    def __init__(self, path: Path | None, patience: float) -> None:
        self._path = path
        self._patience = patience  # Seconds to wait for a lock.

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view. Where nothing was ever stored it is empty, and no file is made."""
        with self._explained():
            stored = self._path and self._path.exists() and self._path.stat().st_size
            with closing(self._connect(self._path if stored else None)) as db:
                if stored and _format(db) < len(MIGRATIONS):
                    with suppress(StoreError), self.writing():
                        pass
                db.execute("BEGIN")
                if _format(db) == len(MIGRATIONS):
                    yield db
                    return
                with closing(self._connect(None)) as copy:  # The file cannot be written.
                    db.backup(copy)
                    db.execute("ROLLBACK")
                    _migrate(copy)
                    yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is stored, or none."""
        if not self._path:
            raise StoreError(_("this user has no home folder"))
        with self._explained():
            make_folder(self._path.parent)
            with closing(self._connect(self._path)) as db:
                db.execute("BEGIN IMMEDIATE")
                _migrate(db)
                yield db
                db.execute("COMMIT")

    def _connect(self, path: Path | None) -> sqlite3.Connection:
        # The journal stays the default, DELETE: WAL needs shared memory, which NFS cannot give.
        db = sqlite3.connect(path or ":memory:", timeout=self._patience, isolation_level=None)
        db.row_factory = sqlite3.Row
        db.text_factory = lambda data: data.decode(errors="replace")  # One bad name hides no row.
        return db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(str(error.strerror), self._path) from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", None)
            kind = _KINDS.get(code and code & _PRIMARY_CODE, StoreError)
            raise kind(printable(str(error)), self._path) from error
        except UnicodeDecodeError as error:  # From SQLite's own words about a garbled schema.
            raise UnreadableError(_("the file is damaged"), self._path) from error


def insert(db: sqlite3.Connection, table: str, row: Mapping[str, object]) -> int:
    """Add a row, given by the names of its columns. Returns its number."""
    names, places = ", ".join(row), ", ".join("?" * len(row))
    cursor = db.execute(f"INSERT INTO {table} ({names}) VALUES ({places})", [*row.values()])
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def update(db: sqlite3.Connection, table: str, number: int, row: Mapping[str, object]) -> None:
    changes = ", ".join(f"{name} = ?" for name in row)
    db.execute(f"UPDATE {table} SET {changes} WHERE rowid = ?", [*row.values(), number])


def _format(db: sqlite3.Connection) -> int:
    version, tables = db.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS):
        newer = _("made by a newer xdemineur (format {version})")
        raise sqlite3.DatabaseError(newer.format(version=version))
    if version <= 0 and (version or tables):
        raise sqlite3.DatabaseError(_("not an xdemineur database"))
    return int(version)


def _digest(*values: object) -> str:
    from hashlib import blake2b

    return blake2b(repr(values).encode(), digest_size=16).hexdigest()


def _migrate(db: sqlite3.Connection) -> None:
    version = _format(db)
    db.create_function("digest", -1, _digest)
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        for statement in script.split(";"):  # executescript would commit first.
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {reached}")
