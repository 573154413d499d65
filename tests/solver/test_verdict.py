import pytest
from hypothesis import given

from tests.pictures import game, play, position
from tests.solver import oracles
from xdemineur_py.solver import odds as odds_module
from xdemineur_py.solver.verdict import Kind, Verdict, verdict


def test_a_provable_mine():
    assert verdict(position("1...", 2), 1) == Verdict(
        Kind.PROVABLE_MINE, "That square was provably a mine.", None, 1, 0.5
    )


def test_a_needless_guess_shows_the_nearest_safe_square():
    sentence = "No need to guess: column 7, row 1 was provably safe."
    assert verdict(position("0......0", 1), 5) == Verdict(Kind.NEEDLESS_GUESS, sentence, 6, 0.25, 0)


def test_a_forced_guess_gives_its_odds_and_the_best_there_were():
    sentence = "A guess was forced. The risk on that square was 33.3%; the lowest was 25%."
    assert verdict(position("1... ....", 2), 1) == Verdict(
        Kind.FORCED_GUESS, sentence, None, 1 / 3, 1 / 4
    )
    assert verdict(position("1... ....", 2), 3).sentence.endswith("25%; none was lower.")


def test_a_slight_risk_is_not_rounded_to_none():
    assert "was 0.1%" in verdict(position("." * 5000, 1), 0).sentence


def test_past_the_budget_no_guess_is_called_forced(monkeypatch):
    monkeypatch.setattr(odds_module, "STEPS", 0)
    assert verdict(position("1... ....", 2), 1).kind is Kind.UNDECIDED


def test_a_lost_game_is_judged_on_what_the_player_saw():
    lost = game(".*.*")
    play(lost, "uncover", 0, 0)
    play(lost, "uncover", 3, 0)
    assert verdict(lost.position(), 3)[2:] == (None, 0.5, 0.5)


@pytest.mark.parametrize("square", [0, 1])
def test_a_square_that_cannot_be_a_mine_gets_no_verdict(square):
    with pytest.raises(ValueError, match=f"no mine at column {square + 1}, row 1"):
        verdict(position("0...", 1), square)


@given(oracles.small_positions(most_covered=9))
def test_agrees_with_brute_force(seen):
    chances = oracles.chances(seen)
    least = min(chances.values())
    guess = Kind.FORCED_GUESS if least else Kind.NEEDLESS_GUESS
    for fatal in filter(chances.get, chances):
        found = verdict(seen, fatal)
        assert found.kind is (Kind.PROVABLE_MINE if chances[fatal] == 1 else guess)
        assert (found.odds, found.best_odds) == (float(chances[fatal]), float(least))
        assert (chances.get(found.safe_square) == 0) == (found.kind is Kind.NEEDLESS_GUESS)
        assert found.sentence.isascii()
        assert len(found.sentence) <= 100
