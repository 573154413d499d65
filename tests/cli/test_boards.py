import json
from pathlib import Path

import pytest

from tests.store.games import stored
from xdemineur_py.core.game import Game, setup_moves
from xdemineur_py.core.rules import Action, Move, Rules
from xdemineur_py.formats.read import read
from xdemineur_py.solver import noguess
from xdemineur_py.solver.analysis import analyze

POSITION = "rows: 1\ncolumns: 7\nmines: 2\n[view]\n01UUUUF\n"
SIZE = {"columns": 7, "rows": 1, "mines": 2}


def generated(text):
    heading = "# MINESWEEPER-BOARD"
    first, *others = text.split(f"\n\n{heading}")
    return [read(it.encode(), "") for it in (first, *(heading + other for other in others))]


def test_generate_prints_layouts_with_their_first_openings(run):
    outcome = run("-generate 3 -difficulty medium -seed 4")
    boards = generated(outcome.out)
    assert len({it.layout for it in boards}) == 3
    assert all(it.board == (16, 16, 40) and 0 in it.looks for it in boards)
    assert outcome.out.count("game_mode: classic\n") == 3
    assert run("-generate 3 -difficulty medium -seed 4") == outcome == (0, outcome.out, "")


def test_generate_shows_an_opening_whatever_start_rule_was_saved(run):
    plain = run("-generate 9 -seed 4")
    Path("config/xdemineur").mkdir(parents=True)
    Path("config/xdemineur/preferences.toml").write_text('start = "safe"')
    assert run("-generate 9 -seed 4") == plain


def test_generated_no_guess_layouts_are_cleared_by_proofs_from_the_view(run):
    text = run("-generate 3 -noguess -difficulty easy -seed 4").out
    assert text.count("game_mode: classic_no_guess\n") == 3
    for board in generated(text):
        game = Game.replayed(board.layout, Rules(), setup_moves(board.layout, board.looks))
        while safe := analyze(game.position()).safe:
            game.apply(Move(0, Action.UNCOVER, safe[0]))
        assert game.state.won


def test_an_ordinary_layout_is_not_passed_off_as_no_guess(run, monkeypatch):
    monkeypatch.setattr(noguess, "lay_no_guess", lambda *_: None)
    status, out, err = run("-generate 1 -noguess -seed 1")
    assert status == 0 and "game_mode: classic\n" in out and "ordinary" in err


def test_the_analysis_of_a_layout(run):
    Path("grid").write_text("..*.*..\n")
    assert json.loads(run("-analyze grid -json").out) == SIZE | {"3bv": 3, "openings": 2}
    assert run("-analyze grid").out == "Board: 7x1/2\n3BV: 3, with 2 openings\n"


def test_the_analysis_of_a_position_trusts_no_flag(run):
    Path("view").write_text(POSITION)
    report = json.loads(run("-analyze view -json").out)
    assert report.pop("best") in ([3, 0], [4, 0], [5, 0], [6, 0])
    assert report == SIZE | {
        "safe": [],
        "mined": [[2, 0]],
        "probabilities": [[None, None, 1, 0.25, 0.25, 0.25, 0.25]],
        "exact": True,
    }


def test_text_for_people_counts_from_one(run):
    Path("view").write_text(POSITION)
    assert "Mined: 3,1\n" in run("-analyze view").out


def test_a_finished_position_has_no_odds(run):
    stored("lost")
    run("-export lost.board")
    assert json.loads(run("-analyze lost.board -json").out) == SIZE | {"3bv": 3, "openings": 2}


def test_a_position_that_no_layout_fits_is_refused(run):
    Path("view").write_text("rows: 1\ncolumns: 6\nmines: 1\n[view]\n1UUUU1\n")
    status, out, err = run("-analyze view -json")
    assert (status, out) == (65, "")
    assert err.startswith("xdemineur: view: ")


@pytest.mark.parametrize(("ending", "solved"), [("won", 3), ("lost", 1)])
def test_the_analysis_of_a_replay(run, ending, solved):
    stored(ending, 1500, player="Жанна")
    run("-export game.evf")
    report = json.loads(run("-analyze game.evf -json").out)
    wanted = SIZE | {"3bv": 3, "3bv_solved": solved, "won": ending == "won", "time_ms": 1500}
    assert wanted.items() <= report.items()
    assert ("provably a mine" in report.get("verdict", "")) == (ending == "lost")
    assert report.get("verdict_kind") == {"lost": "provable mine"}.get(ending)
    assert report["player"] == "Жанна"
    assert f"Player: Жанна\n{ending.title()} in 1.500 s" in run("-analyze game.evf").out


def test_a_fault_in_the_program_gets_one_line_and_status_70(run, monkeypatch):
    monkeypatch.setattr("xdemineur_py.cli.boards.board_text", lambda *_, **__: 1 / 0)
    status, _, complaint = run("-generate 1")
    assert (status, complaint.count("\n")) == (70, 1)
    assert "internal error: ZeroDivisionError" in complaint
