from concurrent.futures import ThreadPoolExecutor

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pictures import position
from tests.solver import oracles
from xdemineur_py.core.board import Board
from xdemineur_py.core.position import COVERED, Position
from xdemineur_py.solver import odds as odds_module
from xdemineur_py.solver.analysis import Contradiction, analyze
from xdemineur_py.solver.odds import odds


@settings(max_examples=400)
@given(oracles.small_positions())
def test_agrees_with_brute_force(seen):
    expected = oracles.chances(seen)
    safe, mined, probabilities, exact, best = analyze(seen)
    assert exact
    assert safe == [square for square, chance in expected.items() if chance == 0]
    assert mined == [square for square, chance in expected.items() if chance == 1]
    assert probabilities == [
        float(expected[square]) if square in expected else None
        for square in range(seen.board.squares)
    ]
    if len(mined) == len(expected):
        assert best is None
    else:
        assert best in safe if safe else expected[best] < 1


@settings(max_examples=400)
@given(oracles.small_positions(most_covered=10), st.integers(0, 23), st.integers(-1, 1), st.data())
def test_a_contradiction_is_reported_exactly_when_no_layout_fits(seen, square, nudge, data):
    board, numbers = seen.board, bytearray(seen.numbers)
    square %= board.squares
    if numbers[square] != COVERED:
        numbers[square] = min(max(numbers[square] + nudge, 0), 8)
    mines = board.mines + data.draw(st.integers(-1, 2))
    spoilt = Position(board._replace(mines=mines), bytes(numbers))
    if oracles.fitting(spoilt):
        assert analyze(spoilt).exact
    else:
        with pytest.raises(Contradiction):
            analyze(spoilt)


@pytest.mark.parametrize(
    ("picture", "mines", "message"),
    [
        ("... ..4", 4, "around column 3, row 2"),
        ("1.1.1.1", 1, "need more mines than the total of 1"),
        ("1. ..", 2, "room for fewer mines than the total of 2"),
    ],
)
def test_a_contradiction_says_why(picture, mines, message):
    with pytest.raises(Contradiction, match=message):
        analyze(position(picture, mines))


def test_agrees_with_ms_toollib_on_full_size_positions(played_positions):
    assert len(played_positions) > 300
    for seen in played_positions:
        flat = [10 if look == COVERED else look for look in seen.numbers]
        grid = [flat[at : at + 30] for at in range(0, 480, 30)]
        expected = ms_toollib.cal_probability_onboard(grid, 99)[0]
        found = odds(seen)
        assert found.exact
        for square in oracles.covered(seen):
            theirs = expected[square // 30][square % 30]
            assert abs(found.probabilities[square] - theirs) < 1e-9


def test_the_total_settles_squares_that_no_number_touches():
    assert analyze(position("1... ....", 1)).safe == [2, 3, 6, 7]
    assert analyze(position("1... ....", 5)).mined == [2, 3, 6, 7]


def test_a_million_squares_are_weighed_exactly():
    numbers = bytes([1]) + bytes([COVERED]) * 999_999
    found = analyze(Position(Board(1000, 1000, 200_000), numbers))
    assert found.exact
    assert found.probabilities[1] == 1 / 3
    assert found.probabilities[-1] == 199_999 / 999_996
    assert found.probabilities[found.best] < 0.2


def assert_honest(layout, found):
    assert not found.exact
    assert not any(map(layout.is_mine, found.safe))
    assert all(map(layout.is_mine, found.mined))
    doubtful = [chance for chance in found.probabilities if chance is not None and 0 < chance < 1]
    uncovered = found.probabilities.count(None)
    assert len(doubtful) + len(found.safe) + len(found.mined) + uncovered == layout.board.squares
    assert sum(doubtful) + len(found.mined) == pytest.approx(layout.board.mines, rel=0.1)


def test_a_tangle_past_the_budget_is_not_exact_but_claims_nothing_false():
    layout, seen = oracles.sprinkled(Board(60, 60, 900), share=0.3)
    found = analyze(seen)
    assert_honest(layout, found)
    assert found.best in found.safe


@pytest.mark.parametrize(("limit", "value"), [("STEPS", 0), ("STEPS", 400), ("MOST_CLUES", 20)])
def test_every_limit_gives_an_honest_estimate(monkeypatch, limit, value):
    monkeypatch.setattr(odds_module, limit, value)
    layout, seen = oracles.sprinkled(Board(30, 16, 99), share=0.2)
    assert_honest(layout, analyze(seen))


def test_threads_do_not_disturb_each_other(played_positions):
    positions = played_positions[:40]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyze, positions)) == list(map(analyze, positions))
