import pytest

from tests.store.games import results, sql, store, stored
from xdemineur_py.core.board import Board
from xdemineur_py.core.ranking import League
from xdemineur_py.store.errors import UnreadableError

BOARD = Board(7, 1, 2)


def standings(no_guess=False):
    with store().history() as history:
        return history.standings(League(BOARD, no_guess))


def finished_game(result_id=None):
    return store().finished_game(result_id)


def test_wins_are_ranked_by_time_and_a_tie_goes_to_the_earlier():
    assert [stored("won", time_ms).saved.rank for time_ms in (500, 300, 400, 300)] == [1, 1, 2, 2]
    assert [result.id for result in standings().best] == [2, 4, 3, 1]
    assert standings().latest_id == 4


def test_the_best_ten_are_shown():
    for time_ms in range(12, 0, -1):
        stored("won", time_ms)
    assert [result.time_ms for result in standings().best] == [*range(1, 11)]


@pytest.mark.parametrize("fact", ["interrupted", "odds_shown"])
def test_an_unranked_win_is_kept_and_counts_as_won(fact):
    assert stored("won", **{fact: True}).saved.rank is None
    assert (standings().best, standings().won) == ([], 1)


def test_no_guess_games_are_ranked_apart():
    stored("won", 100)
    assert stored("won", 900, no_guess=True).saved.rank == 1
    assert [result.time_ms for result in standings(no_guess=True).best] == [900]


def test_a_loss_or_an_abandoned_game_breaks_the_streak():
    for ending, streak in [("won", 1), ("lost", 0), ("won", 1), ("left", 1), ("won", 2)]:
        stored(ending)
        assert standings().streak == streak
    stored("abandoned")
    assert standings()[-3:] == (5, 3, 0)


def test_an_imported_score_ranks_but_has_no_replay_and_no_part_in_rate_or_streak():
    stored("lost")
    assert store().import_scores([(BOARD, 500, 4_000_000_000, "Ann")]) == 1
    assert [(it.id, it.player, it.statistics) for it in standings().best] == [(2, "Ann", None)]
    assert standings()[-3:] == (1, 0, 0)
    assert finished_game(2) is None
    assert finished_game()[1].id == 1
    assert stored("won", 600).saved.rank == 2


def test_a_score_is_imported_once():
    score = (BOARD, 500, 1_500_000_000)
    assert store().import_scores([(*score, "Ann"), (*score, "")]) == 1
    assert store().import_scores([(*score, "Ann")]) == 0


def test_only_finished_games_can_be_fetched():
    stored("left")
    assert finished_game() is finished_game(1) is None


def test_an_old_game_abandoned_just_now_is_not_the_last_game():
    for _ in range(5):
        stored("left")
    sql("UPDATE unfinished SET touched = touched - 86400")
    stored("won")
    stored("left")
    assert [result.won for result in results()] == [False, True]
    assert finished_game()[1].won


@pytest.mark.parametrize(
    "damage", ["time_ms = 'soon'", "time_ms = -1", "finished = 1e17", "clicks = NULL", "rows = 1.5"]
)
def test_a_damaged_result_is_named_and_hides_no_other(damage):
    stored("won")
    stored("won", 2000)
    sql(f"UPDATE results SET {damage} WHERE id = 1")
    with store().history() as history:
        assert ([it.id for it in history.results()], history.damaged) == ([2], {1})
    with store().history() as history:
        (found,) = map(history.standings, history.leagues())
        assert ([it.id for it in found.best], history.damaged) == ([2], {1})
        assert {it.id for it in found.bests.values()} == {2}
    with pytest.raises(UnreadableError, match="game 1 of the history is damaged"):
        finished_game(1)
