import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.program import XDEMINEUR
from tests.store.games import stored
from xdemineur_py import __version__
from xdemineur_py.cli.options import GROUPS, usage

ENDLESS = [*XDEMINEUR, "-generate", "1000000000"]


@pytest.mark.parametrize("option", ["-v", "-version", "--version"])
def test_the_version_and_copyright(run, option):
    status, out, err = run(option)
    assert (status, err) == (0, "")
    assert __version__ in out and "Copyright" in out


@pytest.mark.parametrize("option", ["-h", "-help", "--help"])
def test_the_usage_goes_to_standard_output(run, option):
    assert run(option) == (0, f"{usage()}\n", "")


def test_a_bad_command_line_gets_the_cause_and_then_the_usage(run):
    assert run("-x") == (64, "", f'bad command line option "-x"\n{usage()}\n')


def test_the_installed_command_reads_standard_input():
    command = [Path(sys.executable).with_name("xdemineur"), "-analyze", "-"]
    done = subprocess.run(command, input="*..\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "Board: 3x1/1\n3BV: 1, with 1 opening\n")


def test_a_closed_pipe_ends_the_run_in_silence():
    with subprocess.Popen(ENDLESS, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 74)


def test_output_that_cannot_be_written_is_one_line_and_status_74(tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as read_only:
        done = subprocess.run([*XDEMINEUR, "-help"], stdout=read_only, stderr=PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (74, 1)


def test_ctrl_c_ends_the_run_in_silence():
    def as_a_shell_would():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = subprocess.Popen(ENDLESS, stdout=PIPE, stderr=PIPE, preexec_fn=as_a_shell_would)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_ctrl_c_while_the_program_is_loading_is_silent_too():
    script = """
import runpy, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == "xdemineur_py.core.game":
        raise KeyboardInterrupt

sys.addaudithook(interrupt)
runpy.run_module("xdemineur_py", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script, "-scores"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_name_that_the_locale_cannot_spell_is_no_error():
    stored("won", player="Жанна")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*XDEMINEUR, "-scores"], capture_output=True, env=ascii_only)
    assert (done.returncode, done.stderr) == (0, b"")


VALUES = st.one_of(
    st.sampled_from(["1", "0", "-1", "easy", "safe", "dark", "a.csv", "a.evf", ".", "", "\udcff"]),
    st.sampled_from(["12x1", "0x99", "x0", "-0-0", "9" * 5000, "9" * 99 + "x2", "\x1b[2J"]),
    st.text(st.characters(exclude_characters="\0/", exclude_categories=["Cs"]), max_size=6),
)
OPTIONS = st.sampled_from(
    [it for group in GROUPS.values() for it in group if it.name != "generate"]
).flatmap(lambda it: st.tuples(st.just(f"-{it.name}"), *[VALUES] * bool(it.value)))


@settings(max_examples=300)
@given(st.lists(OPTIONS, max_size=3))
def test_any_command_line_ends_well_or_with_a_clear_error(run, front, options):
    status, _, err = run([word for option in options for word in option])
    assert status in (0, 64, 65, 66, 74)
    assert status == 0 or err.strip()
    assert "\x1b" not in err
