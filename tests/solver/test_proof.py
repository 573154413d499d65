import pytest
from hypothesis import given, settings

from tests import pictures
from tests.solver import oracles
from xdemineur_py.core.board import Board
from xdemineur_py.core.position import COVERED, Position
from xdemineur_py.solver import proof as proof_module
from xdemineur_py.solver.odds import odds


def simplest_proof(seen):
    return proof_module.simplest_proof(seen, odds(seen).safe)


def assert_readable(proof):
    assert proof.sentence.isascii()
    assert len(proof.sentence) <= 125
    assert "this square" in proof.sentence
    assert proof.mines or "lit mine" not in proof.sentence


@settings(max_examples=400)
@given(oracles.small_positions(most_covered=9))
def test_the_lit_numbers_suffice_and_none_is_spare(seen):
    proof = simplest_proof(seen)
    if proof is None:
        assert 0 not in oracles.chances(seen).values()
        return
    assert_readable(proof)
    for mines in oracles.fitting(seen, proof.numbers, proof.uses_total):
        assert proof.square not in mines
        assert mines.issuperset(proof.mines)
    for spared in proof.numbers:
        fewer = set(proof.numbers) - {spared}
        assert any(
            proof.square in mines for mines in oracles.fitting(seen, fewer, proof.uses_total)
        )
    if proof.uses_total:
        assert set().union(*oracles.fitting(seen, with_total=False)) == set(oracles.covered(seen))


def test_the_lit_numbers_suffice_in_played_games(played_positions):
    for seen in played_positions:
        proof = simplest_proof(seen)
        assert (proof is None) == (not odds(seen).safe)
        if proof:
            assert_readable(proof)
            assert proof.square in odds(seen).safe
            assert set(proof.mines) <= set(odds(seen).mined)
            assert oracles.can_be_mined(seen, proof.numbers, proof.square) == proof.uses_total


@pytest.mark.parametrize(
    ("picture", "mines", "lit", "sentence"),
    [
        ("..0", 1, "-S0", "The lit blank square has no mine next to it, so this square is safe."),
        (
            ".1.1",
            1,
            "S1*1",
            "The right-hand 1 touches only one covered square, a mine. "
            "Now the left-hand 1 has its mine, so this square is safe.",
        ),
        (
            ".1.2.",
            2,
            "S1*2*",
            "The lit 2 touches only 2 covered squares, all mines. "
            "Now the lit 1 has its mine, so this square is safe.",
        ),
        (
            ".2. 1.1",
            2,
            "*2* 1S1",
            "The other lit numbers prove the lit mines. "
            "Now the lit 2 has its 2 mines, so this square is safe.",
        ),
        (
            ".. .1 .1",
            1,
            "S- -1 -1",
            "The lower 1 must share a mine with the upper 1. "
            "That is all the upper 1 can have, so this square is safe.",
        ),
        (
            "..1 .3. 2..",
            3,
            "S-1 *3- 2*-",
            "The lit 3 has 2 lit mines and must share 1 with the lit 1. "
            "That makes 3, so this square is safe.",
        ),
        (
            ".2... 1..3. .1.3. ...2.",
            6,
            "-2--- 1---- S1--- -----",
            "Suppose this square were a mine, and follow the lit numbers: "
            "the lit 2 would get too few mines.",
        ),
        (
            ".10 .21 ...",
            2,
            "-1- -21 S--",
            "The other lit numbers must share 2 mines with the lit 2. "
            "That is all it can have, so this square is safe.",
        ),
        (
            "...... 2..3.1 .212.. .....1",
            6,
            "------ -----1 --12-S -----1",
            "Try every way to give the 4 lit numbers their mines: none puts a mine on this square.",
        ),
        ("..2.", 2, "S*2*", "Both mines are found and lit, so none is left for this square."),
        (
            ".1...1",
            2,
            "-1-S*1",
            "Apart from the lit mine, 1 mine is left. "
            "The lit numbers need it, so this square is safe.",
        ),
        (
            ".. .. 2.",
            2,
            "S- -- 2-",
            "2 mines are left. The lit 2 needs both, so this square is safe.",
        ),
        (
            ".1.1.",
            2,
            "-1S1-",
            "2 mines are left. The lit numbers fit that count only if this square is safe.",
        ),
    ],
)
def test_sentences(picture, mines, lit, sentence):
    """In `lit`, S is the safe square, * a lit mine, and a digit a lit number."""
    seen = pictures.position(picture, mines)
    proof = simplest_proof(seen)
    marks = {number: str(seen.numbers[number]) for number in proof.numbers}
    marks |= dict.fromkeys(proof.mines, "*") | {proof.square: "S"}
    drawn = "".join(marks.get(square, "-") for square in range(seen.board.squares))
    assert (drawn, proof.sentence) == (lit.replace(" ", ""), sentence)


def test_a_hint_never_trusts_the_flags():
    game = pictures.game("*.. ... ..*")
    pictures.play(game, "uncover", 1, 0)
    pictures.play(game, "flag", 2, 0)
    assert pictures.shown(game) == ".1F ... ..."
    assert simplest_proof(game.position()) is None


def test_a_wrongly_flagged_square_can_be_the_one_proven_safe():
    game = pictures.game("...*.")
    pictures.play(game, "flag", 1, 0)
    pictures.play(game, "uncover", 0, 0)
    assert pictures.shown(game) == "0F..."
    assert simplest_proof(game.position()).square == 1


def test_a_tangle_past_the_budget_still_gives_a_proof():
    layout, seen = oracles.sprinkled(Board(60, 60, 900), share=0.3)
    seen = Position(seen.board, seen.numbers.replace(b"\0", bytes([COVERED])))
    proof = simplest_proof(seen)
    assert not layout.is_mine(proof.square)
    assert not oracles.can_be_mined(seen, proof.numbers, proof.square)


@settings(max_examples=150)
@given(oracles.small_positions(most_covered=9))
def test_a_proof_without_steps_to_trim_it_still_suffices(seen):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proof_module, "_STEPS", 0)
        proof = simplest_proof(seen)
    assert (proof is None) == (0 not in oracles.chances(seen).values())
    if proof:
        layouts = oracles.fitting(seen, proof.numbers, proof.uses_total)
        assert not any(proof.square in mines for mines in layouts)
