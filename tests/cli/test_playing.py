import signal
from pathlib import Path

import pytest

from tests import pictures
from tests.store.games import resume, sql, stored
from xdemineur_py.cli import starting
from xdemineur_py.play.commands import When
from xdemineur_py.play.front import CannotOpenError, DisconnectedError
from xdemineur_py.play.waiter import SignalledError
from xdemineur_py.ui.gestures import Gesture


@pytest.mark.parametrize(
    ("failure", "status", "lines"),
    [
        (DisconnectedError("the display went away"), 74, 1),
        (SignalledError(signal.SIGHUP), 74, 1),
        (SignalledError(signal.SIGINT), 130, 0),
        (SignalledError(signal.SIGTERM), 143, 0),
        (KeyboardInterrupt(), 130, 0),
    ],
)
def test_any_failure_leaves_the_game_to_be_resumed(run, front, failure, status, lines):
    def play(app):
        app.session.perform(Gesture.CLICK, 0)
        raise failure

    front.play = play
    outcome = run("-seed 1")
    assert (outcome.status, outcome.err.count("\n")) == (status, lines)
    assert len(resume().game.moves) == 1


def test_resume_brings_back_the_latest_game_paused(run, front):
    stored("left", 100)
    stored("left", 4200)
    assert run("-resume -terminal").status == 0
    assert (front.app.session.hidden, front.app.session.time_ms) == (True, 4200)


@pytest.mark.parametrize("line", ["-resume", "-replay", "-replay 7", "-replay missing.evf"])
def test_with_no_such_game_no_front_end_is_opened(run, front, line):
    outcome = run(line)
    assert (outcome.status, outcome.err.count("\n"), front.kind) == (66, 1, None)


def test_a_display_that_cannot_be_opened_takes_no_game_over(run, monkeypatch):
    def refuse(*_):
        raise CannotOpenError("Error: Can't open display: :9\nConnection refused")

    stored("playing")
    sql("UPDATE unfinished SET owner = 'elsewhere 1'")
    monkeypatch.setattr(starting, "_window", refuse)
    assert run("-resume") == (71, "", "Error: Can't open display: :9\nConnection refused\n")
    assert sql("SELECT owner FROM unfinished") == [("elsewhere 1",)]


@pytest.mark.parametrize(
    ("line", "ending"),
    [("-replay", "01X.*.."), ("-replay 1", "01F2F10"), ("-replay won.evf", "01F2F10")],
)
def test_replay_takes_the_last_game_an_id_or_a_file(run, front, line, ending):
    stored("won")
    stored("lost")
    run("-export won.evf 1")
    assert run(line).status == 0
    front.app.key("End")
    assert (front.app.mode, pictures.shown(front.app.scene.game)) == (When.WATCHING, ending)


def test_a_board_is_no_replay_but_a_replay_is_a_board(run, front):
    Path("grid").write_text("*..\n...\n")
    assert run("-replay grid").status == 65
    game = stored("won").game
    run("-export won.evf")
    run("-board won.evf")
    assert (front.app.session.game.layout, front.app.session.game.moves) == (game.layout, [])
