import os
import shlex
import signal

import pytest

from tests.program import XDEMINEUR, history
from tests.terminal.table import OPENED, walk
from tests.terminals import ESCAPE, RETURN, ctrl

COMMAND = shlex.join([*XDEMINEUR, "-terminal"])


def assert_restored(table):
    assert table.modes == table.modes_at_start
    assert not table.screen.cursor.hidden
    for mode in (1000, 1002, 1004, 1006, 1049, 2004):
        assert table.output.rfind(b"[?%dl" % mode) > table.output.rfind(b"[?%dh" % mode) >= 0


def assert_resumes(play):
    table = play("-resume")
    table.wait_for("Paused.")
    table.send("p")
    table.wait_for_field("0001.. 0001.. 0001.. 0001.F")


def begin(table):
    table.wait_for("Q Exit")
    table.send(RETURN, walk(5, 3), "f")
    table.wait_for("Flags 1/2")
    assert table.modes != table.modes_at_start
    return table


@pytest.mark.parametrize(
    ("keys", "status"),
    [("q", 0), (ctrl("Q"), 0), (ESCAPE * 2, 0), (ctrl("C"), 130), (ctrl("\\") + "Q", 0)],
)
def test_every_key_that_ends_it_restores_the_terminal(play, keys, status):
    table = begin(play())
    table.send(keys)
    assert table.wait_for_exit() == status
    assert_restored(table)
    assert not table.text.strip()


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGHUP, 74)])
def test_a_signal_restores_the_terminal_and_saves(play, number, status):
    table = begin(play())
    table.process.send_signal(number)
    assert table.wait_for_exit() == status
    assert_restored(table)
    assert_resumes(play)


@pytest.mark.parametrize("trap", ["", "trap '' HUP;"])
def test_a_hang_up_saves_and_exits(start, play, board_file, trap):
    table = begin(start("sh", "-c", f'{trap} exec {COMMAND} -board "$0"', board_file()))
    table.hang_up()
    assert table.wait_for_exit() == 74
    assert_resumes(play)


def test_escape_alone_quits(play):
    tables = [play(answers=answers) for answers in (True, False)]
    for table in tables:
        table.send(ESCAPE)
    for table in tables:
        assert table.wait_for_exit() == 0
        assert_restored(table)


def test_an_arrow_split_by_a_slow_link_is_an_arrow(play):
    table = play(env={"NO_COLOR": "1"})
    table.send(ESCAPE)
    table.wait_for(lambda: table.output.count(b"\x1b[5n") == 2)  # Answered at once, as by tmux.
    table.wait_until_asleep()  # It has read that answer, and the rest is still on its way.
    table.send("[Bf")
    table.wait_for_field(". F")


def test_ctrl_z_restores_saves_and_comes_back(start, play, board_file):
    script = f'({COMMAND} -board "$0"; exit $?); echo away; read line; fg'  # Two, as under make.
    table = begin(start("sh", "-mc", script, board_file()))
    table.send(ctrl("Z"))
    table.wait_for("away")
    assert_restored(table)
    table.resize(90, 30)
    table.send(RETURN)
    table.wait_for(lambda: "Q Exit" in table.lines[29])
    table.wait_for_field("0001.. 0001.. 0001.. 0001.F")
    table.send(ctrl("Q"))
    assert table.wait_for_exit() == 0
    assert_restored(table)
    assert_resumes(play)


def test_a_suspended_job_can_be_killed(start, board_file):
    script = f'{COMMAND} -board "$0"; jobs -p >"$0"; read job <"$0"; kill $job; bg; wait $job'
    table = begin(start("sh", "-mc", script, board_file()))
    os.killpg(table.foreground_job, signal.SIGTSTP)
    assert table.wait_for_exit() == 143
    assert_restored(table)


def test_it_takes_the_terminal_back_after_being_stopped(play):
    table = begin(play())
    playing_modes = table.modes
    table.process.send_signal(signal.SIGSTOP)
    table.modes = table.modes_at_start  # As a shell would.
    table.screen.reset()
    table.process.send_signal(signal.SIGCONT)
    table.wait_for("Flags 1/2")
    assert table.modes == playing_modes


def test_a_stalled_link_stops_no_move_and_then_gets_the_latest_frame(play, board_file):
    table = play("-board", board_file("..*"))
    table.stall()
    table.send(RETURN)
    table.wait_for(history)
    assert "won" not in table.text
    table.stall(False)
    table.wait_for("You won")


def test_a_signal_is_heard_on_a_stalled_link(play):
    table = begin(play())
    table.stall()
    table.send(ctrl("L"))
    table.process.send_signal(signal.SIGTERM)
    assert table.wait_for_exit() == 143
    assert table.modes == table.modes_at_start
    assert_resumes(play)


def test_warnings_wait_until_the_terminal_is_restored(play, home):
    (home / "data").write_text("a file where the folder should be")
    table = play()
    table.send(RETURN)
    table.wait_for("Cannot save games")
    table.wait_for_field(OPENED)
    assert "Not saved" in table.lines[0]
    table.send("q")
    assert table.wait_for_exit() == 74
    during, _, after = table.output.rpartition(b"\x1b[?1049l")
    assert b"xdemineur: cannot save games" in after
    assert b"xdemineur:" not in during
