"""Whatever is wrong with the database, the game plays, says so once and destroys nothing."""

import sqlite3
from contextlib import closing

import pytest

from tests.ui.driver import Driver
from tests.store.games import sql
from xdemineur_py.play import keeper
from xdemineur_py.play.pages import scores
from xdemineur_py.store import history
from xdemineur_py.store.files import database_path


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for module in (keeper, scores):
        monkeypatch.setattr(module, "PATIENCE", 0)
    monkeypatch.setattr(keeper, "_LAST_PATIENCE", 0)


def restrict(monkeypatch, pragma):
    """Have SQLite itself refuse, since no file mode stops root."""
    connect = sqlite3.connect

    def restricted(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(sqlite3, "connect", restricted)


def lock():
    db = sqlite3.connect(database_path(), isolation_level=None)
    db.execute("BEGIN EXCLUSIVE")
    return closing(db)


def overwrite_from(offset):
    data = database_path().read_bytes()
    database_path().write_bytes(data[:offset].ljust(len(data), b"\xab"))


def check_that_it_plays_and_says_once(cause, field="..*.*.."):
    before = database_path().read_bytes()
    player = Driver(field).click(0)
    assert player.message.startswith("Cannot save")
    player.press("F4 Escape R Ctrl-R F2").click(0)
    assert player.mark(*player.game.layout.mines()).game.state.won
    assert player.message.startswith("You won!")
    (warning,) = player.quit().warnings
    assert str(database_path()) in warning and cause in warning
    assert database_path().read_bytes() == before


@pytest.fixture
def one_win():
    Driver().click(0, 3, 6).quit()


def test_a_read_only_database(one_win, monkeypatch):
    restrict(monkeypatch, "query_only = 1")
    check_that_it_plays_and_says_once("readonly")


def test_a_full_disk(one_win, monkeypatch):
    sql("UPDATE games SET layout = zeroblob(4000)")  # Its page has no room for another game.
    restrict(monkeypatch, "max_page_count = 1")
    check_that_it_plays_and_says_once("full", field="..*.*.." + "." * 30_000)


def test_a_locked_database(one_win):
    with lock():
        player = Driver().click(0, 3, 6).press("F4 Escape Ctrl-R").quit()
    assert player.game.state.won
    (warning,) = player.warnings
    assert "locked" in warning
    assert len(history.results()) == 1


@pytest.mark.parametrize(("offset", "cause"), [(0, "not a database"), (4096, "malformed")])
def test_a_damaged_database(one_win, offset, cause):
    overwrite_from(offset)
    check_that_it_plays_and_says_once(cause)


def test_a_newer_database(one_win):
    sql("PRAGMA user_version = 99")
    check_that_it_plays_and_says_once("newer")


def test_a_data_directory_that_cannot_be_made(home):
    (home / "data").write_text("a file")
    player = Driver().click(0, 3, 6).quit()
    assert player.game.state.won
    assert len(player.warnings) == 1


def test_what_a_lock_held_up_is_saved_soon_after_with_no_further_input(one_win, wait):
    with lock():
        player = Driver().click(0, 2).press("F2").click(0, 3, 6)
    wait(player.app.due_ms + 1)
    assert "Rank 2" in player.turn().message
    assert [result.won for result in history.results()] == [True, False, True]
    assert player.app.due_ms is None


def test_moves_that_could_not_be_saved_are_saved_with_the_next_that_can(monkeypatch):
    player = Driver().click(0)
    with monkeypatch.context() as patch:
        restrict(patch, "query_only = 1")
        player.mark(2)
    player.click(3)
    assert Driver().press("Ctrl-R").shown == "01F2..."


def test_a_complaint_about_the_last_move_does_not_hide_the_result(monkeypatch):
    player = Driver().click(0, 3)
    restrict(monkeypatch, "query_only = 1")
    assert "Cannot save" in player.click(6).message
    assert "You won!" in player.message


@pytest.mark.parametrize("played_elsewhere", [False, True])
def test_a_game_resumes_from_a_read_only_database_and_is_saved_once_it_can_be(
    monkeypatch, played_elsewhere
):
    Driver().click(0).quit()
    with monkeypatch.context() as patch:
        restrict(patch, "query_only = 1")
        player = Driver().press("Ctrl-R P").click(3)
    assert player.shown == "01.2..."
    if played_elsewhere:
        Driver().press("Ctrl-R P").mark(2).quit()
    player.click(6)
    assert ("resumed elsewhere" in player.message) == played_elsewhere
    assert [result.won for result in history.results()] == ([] if played_elsewhere else [True])
