import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import pictures
from tests.core.strategies import layouts
from tests.pictures import layout_of, play, shown
from xdemineur_py.core.board import Board
from xdemineur_py.core.game import Game, State, setup_moves
from xdemineur_py.core.position import COVERED, EXPLODED, FLAG, MINE
from xdemineur_py.core.rules import Action, Mode, Move, Rules

CORNERS = """
    *...
    ....
    ....
    .*.*
"""


def played(picture, *moves, **rules):
    game = pictures.game(picture, **rules)
    for move in moves:
        action, column, row = move.split()
        play(game, action, int(column), int(row))
    return game


def test_a_number_uncovers_alone():
    game = played(CORNERS, "uncover 1 0")
    assert (shown(game), game.state) == (".1.. .... .... ....", State.RUNNING)


def test_a_zero_opens_its_region_and_the_border():
    assert shown(played(CORNERS, "uncover 3 0")) == ".100 .100 .121 ...."


def test_an_opening_leaves_flags_but_takes_question_marks():
    game = played(CORNERS, "flag 1 0", "question 1 1", "uncover 3 0")
    assert shown(game) == ".F00 .100 .121 ...."


def test_a_huge_opening_meets_no_recursion_limit():
    game = Game.replayed(layout_of(300, 300, [0]), Rules())
    assert len(play(game, "uncover", 299, 299)) == 90_000
    assert game.state is State.WON_BY_UNCOVERING


@pytest.mark.parametrize(("question_marks", "round_"), [(True, "F?.F"), (False, "F.F.")])
def test_marks_go_round(question_marks, round_):
    game = pictures.game(CORNERS)
    for symbol in round_:
        game.apply(Move(0, game.next_mark(0, question_marks), 0))
        assert shown(game)[0] == symbol


def test_a_question_mark_can_be_cleared_after_they_are_turned_off():
    assert played(CORNERS, "question 0 0").next_mark(0, False) is Action.UNMARK


@pytest.mark.parametrize(("capped", "field", "left"), [(True, "F..", 0), (False, "FF.", -1)])
def test_there_are_as_many_flags_as_mines(capped, field, left):
    game = played("..*", "flag 0 0", "flag 1 0", cap_flags=capped)
    assert (shown(game), game.flags_left) == (field, left)


@pytest.mark.parametrize("mark", ["flag", "question", "unmark"])
def test_an_uncovered_square_takes_no_mark(mark):
    assert shown(played(".*.", "uncover 0 0", f"{mark} 0 0")) == "1.."


@pytest.mark.parametrize("action", ["uncover", "hint", "given", "chord"])
def test_a_flag_protects_its_square(action):
    game = played(CORNERS, "flag 0 0", f"{action} 0 0")
    assert (shown(game), game.state) == ("F... .... .... ....", State.READY)


def test_a_chord_uncovers_around_a_number_whose_flags_are_placed():
    game = played(CORNERS, "uncover 0 1", "flag 0 0", "question 1 0", "chord 0 1")
    assert shown(game) == "F1.. 11.. 11.. ...."


@pytest.mark.parametrize("marks", [[], ["question 0 0"], ["flag 0 0", "flag 1 0"]])
def test_a_chord_with_too_few_or_too_many_flags_changes_nothing(marks):
    game = played(CORNERS, "uncover 0 1", *marks)
    before = shown(game)
    assert not play(game, "chord", 0, 1)
    assert shown(game) == before
    assert game.moves[-1].action is Action.CHORD


def test_a_loss_shows_the_fatal_mine_the_others_and_the_wrong_flags():
    game = played(CORNERS, "flag 1 3", "flag 2 0", "question 3 3", "uncover 0 0")
    assert (shown(game), game.state, game.fatal_square) == ("X.#. .... .... .F.*", State.LOST, 0)


def test_a_mine_loses_even_as_the_uncover_that_would_make_up_the_count():
    assert played(".*.", "uncover 0 0", "uncover 1 0").state is State.LOST


@pytest.mark.parametrize("picture", ["*. ..", ".. *."])
def test_a_chord_that_uncovers_the_last_safe_square_and_a_mine_loses(picture):
    game = played(picture, "uncover 1 1", "flag 1 0", "chord 1 1", win_by_flags=False)
    assert game.state is State.LOST


def test_the_position_of_a_lost_game_is_the_one_before_the_fatal_move():
    game = played("*. ..", "uncover 1 1", "flag 1 0", "chord 1 1")
    assert game.position() == pictures.position(".. .1", 1)


def test_a_win_flags_every_mine_question_marks_too():
    game = played("*..*", "question 0 0", "uncover 1 0", "uncover 2 0")
    assert (shown(game), game.state, game.flags_left) == ("F11F", State.WON_BY_UNCOVERING, 0)


def test_flagging_every_mine_wins():
    game = played(".*..", "uncover 0 0", "flag 1 0")
    assert (shown(game), game.state, game.misflagged) == ("1F10", State.WON_BY_FLAGS, False)


def test_flags_win_only_after_the_first_uncover():
    game = played(".*..", "flag 1 0")
    assert game.state is State.READY
    play(game, "uncover", 0, 0)
    assert game.state is State.WON_BY_FLAGS


def test_flags_placed_before_the_mines_are_laid_count():
    game = Game(Board(4, 1, 1), Rules())
    play(game, "flag", 1, 0)
    game.lay(pictures.layout(".*.."))
    play(game, "uncover", 0, 0)
    assert game.state is State.WON_BY_FLAGS


def test_placing_every_flag_wrongly_is_remembered():
    game = played(".*..", "uncover 0 0", "flag 3 0")
    assert (game.state, game.misflagged) == (State.RUNNING, True)


def test_either_way_to_win_can_be_turned_off():
    assert played(".*..", "uncover 0 0", "flag 1 0", win_by_flags=False).state is State.RUNNING
    assert played("*..", "uncover 2 0", win_by_uncovering=False).state is State.RUNNING


def test_a_finished_game_takes_no_move():
    game = played(".*.", "uncover 1 0", "uncover 0 0", "flag 2 0")
    assert (shown(game), len(game.moves)) == (".X.", 1)


@pytest.mark.parametrize("square", [-1, 3])
def test_a_move_off_the_field_is_refused(square):
    with pytest.raises(ValueError, match="off the field"):
        pictures.game(".*.").apply(Move(0, Action.FLAG, square))


def test_a_game_takes_one_layout_of_its_own_board():
    with pytest.raises(ValueError, match="one layout"):
        pictures.game(".*.").lay(pictures.layout("*.."))
    with pytest.raises(ValueError, match="one layout"):
        Game(Board(3, 1, 2), Rules()).lay(pictures.layout("*.."))


def test_the_targets_of_a_move_are_the_squares_that_it_would_uncover():
    game = played(CORNERS, "uncover 0 1", "question 1 0", "uncover 1 1")
    assert game.targets(Action.CHORD, 4) == game.targets(Action.FLAG, 0) == []
    play(game, "flag", 0, 0)
    assert game.targets(Action.CHORD, 4) == [1, 8, 9]
    assert [game.targets(Action.UNCOVER, square) for square in (0, 1, 4)] == [[], [1], []]
    play(game, "uncover", 1, 3)
    assert game.targets(Action.UNCOVER, 8) == []


def test_moves_that_change_nothing_are_noted_in_each_copy_apart():
    game = played(CORNERS, "uncover 0 1", "uncover 0 1")
    twin = game.copy()
    play(twin, "chord", 0, 1)
    assert (game.wasted, twin.wasted, game.safe_left) == ([1], [1, 2], 12)


def test_hidden_mines_can_be_laid_again():
    game = played("*. ..", "uncover 1 1", mode=Mode.FAIR)
    game.lay_again(pictures.layout(".* .."))
    play(game, "uncover", 0, 0)
    assert shown(game) == "1. .1"


@pytest.mark.parametrize("other", [".*..", "...*", "*.*."])
def test_laying_again_may_change_nothing_that_was_shown(other):
    game = played("*...", "uncover 1 0", mode=Mode.FAIR)
    with pytest.raises(ValueError, match="does not agree"):
        game.lay_again(pictures.layout(other))


@pytest.mark.parametrize(("mode", "move"), [(Mode.CLASSIC, "1 1"), (Mode.STRICT, "0 0")])
def test_the_mines_of_a_classic_or_finished_game_stay(mode, move):
    with pytest.raises(ValueError, match="mines move only"):
        played("*. ..", f"uncover {move}", mode=mode).lay_again(pictures.layout(".* .."))


@pytest.mark.parametrize("mode", [Mode.FAIR, Mode.STRICT])
def test_where_mines_move_only_uncovering_wins(mode):
    moves = "uncover 0 0", "flag 3 0", "unmark 3 0", "flag 1 0"
    game = played(".*..", *moves, mode=mode, win_by_uncovering=False)
    assert (game.state, game.misflagged) == (State.RUNNING, False)
    play(game, "uncover", 3, 0)
    assert game.state is State.WON_BY_UNCOVERING


def test_only_a_loss_in_strict_may_be_a_punishment():
    games = {
        (mode, at): played("*..*", f"uncover {at} 0", mode=mode) for mode in Mode for at in "01"
    }
    assert [key for key, game in games.items() if game.may_be_punished] == [(Mode.STRICT, "0")]


def test_setup_moves_lead_to_the_position():
    layout, picture = pictures.layout(CORNERS), "?F00 .100 1121 ...F"
    game = Game.replayed(layout, Rules(), setup_moves(layout, pictures.looks(picture)))
    assert shown(game) == picture


@given(layouts(5), st.sampled_from([Rules(), Rules(win_by_flags=False)]), st.data())
def test_any_moves_keep_the_rules(layout, rules, data):
    game, squares = Game.replayed(layout, rules), range(layout.board.squares)
    moves = st.builds(Move, st.just(0), st.sampled_from(Action), st.sampled_from(squares))
    for move in data.draw(st.lists(moves, min_size=10, max_size=40)):
        before = bytes(game.looks)
        changed = game.apply(move)
        looks = game.looks
        assert sorted(changed) == [at for at in squares if looks[at] != before[at]]
        assert all(looks[at] == layout.numbers[at] for at in squares if looks[at] < COVERED)
        assert not any(before[at] == FLAG and looks[at] < COVERED for at in squares)
        assert (game.state is State.LOST) == (EXPLODED in looks)
        if not game.state.over:
            assert max(looks) < MINE
            assert game.flags == looks.count(FLAG) <= layout.board.mines
            assert sum(look >= COVERED for look in looks) > layout.board.mines
    again = Game.replayed(layout, rules, game.moves)
    assert (again.looks, again.state, again.hints) == (game.looks, game.state, game.hints)


@given(layouts(), st.randoms(use_true_random=False))
def test_uncovering_the_safe_squares_in_any_order_wins(layout, random):
    safe = [square for square in range(layout.board.squares) if not layout.is_mine(square)]
    random.shuffle(safe)
    game = Game.replayed(layout, Rules(), (Move(0, Action.UNCOVER, square) for square in safe))
    assert game.state is State.WON_BY_UNCOVERING
