from contextlib import closing

import pytest

from tests.scoreboard.servers import Server, SqliteDatabase
from tests.scoreboard.site import Site


@pytest.fixture
def database(tmp_path):
    """on_mongodb.py puts another in its place."""
    return SqliteDatabase(tmp_path / "scoreboard.sqlite3")


@pytest.fixture
def store(database):
    with closing(database.open()) as store:
        yield store


@pytest.fixture
def site(store):
    return Site(store)


@pytest.fixture
def server(database):
    with Server(database) as server:
        yield server
