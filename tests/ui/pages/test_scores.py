from tests.ui.driver import Driver
from tests.ui.pages.reader import choose, read
from tests.store.games import sql, stored
from xdemineur_py.core.board import Board
from xdemineur_py.play.commands import When
from xdemineur_py.play.dealer import Dealer
from xdemineur_py.store import history
from xdemineur_py.ui.pages.rows import Plot, Text, Tone


def test_with_no_games_both_tabs_say_so():
    player = Driver().press("F4")
    assert "Played 0" in read(player) and "No ranked win yet" in read(player)
    assert "3BV" in read(player.press("Right"))


def test_the_best_ten_are_shown_with_the_latest_marked_and_the_totals():
    stored("lost")
    for seconds in (*range(20, 30), 40, 22):
        stored("won", seconds * 1000, player=f"{seconds}" * 20)
    player = Driver().press("F4")
    assert "Played 13, won 12 (92%), streak 12" in read(player)
    assert "28.000" in read(player) and "29.000" not in read(player)
    rows = player.app.page.rows
    (marked,) = [row.text for row in rows if isinstance(row, Text) and row.tone is Tone.MARKED]
    assert marked.split()[:3] == ["*", "4", "22.000"]


def test_other_boards_can_be_reached_and_the_ways_round_meet():
    history.import_scores([(Board(9, 9, 10), 5000, 1_500_000_000, "李")])
    stored("won", no_guess=True)
    player = Driver().press("F4")
    assert "7x1/2, no guess" in read(choose(player, "Board >"))
    assert "李" in read(player.press("Return"))
    assert "imported" in read(choose(player, "History"))
    assert "7x1/2:" in read(choose(player, "Board >"))


def test_the_history_turns_its_pages_and_leads_to_a_replay():
    for seconds in range(1, 11):
        stored("won" if seconds > 1 else "lost", seconds * 1000)
    player = Driver().press("F4 Right")
    assert "10.000" in read(player) and " 2.000" not in read(player)
    assert " 2.000" in read(choose(choose(player, "Older"), "Older"))
    assert "10.000" in read(choose(player, "Newer"))
    assert " 2.000" in read(player.press("PageDown PageDown"))
    assert "10.000" in read(player.press("PageUp"))
    choose(player, "Older").press("Up Return End")
    assert (player.app.mode, player.app.page, player.shown) == (When.WATCHING, None, "01X.*..")


def test_the_plot_shows_winning_times_over_time():
    history.import_scores(
        (Board(7, 1, 2), time_ms, 1_500_000_000 + day * 86400, "")
        for day, time_ms in [(0, 9000), (1, 5000), (4, 2000)]
    )
    (plot,) = [row for row in Driver().press("F4 Right").app.page.rows if isinstance(row, Plot)]
    assert (plot.points, plot.top) == ([(0, 0.9), (0.25, 0.5), (1, 0.2)], "10 s")


def test_the_longest_name_of_a_board_fits():
    player = Driver(Dealer(Board(1000, 1000, 999_999)), no_guess=True).press("F4")
    assert "1000x1000/999999, no guess" in read(player.press("Right"))


def test_a_database_that_cannot_be_read_is_explained():
    stored("won")
    sql("PRAGMA user_version = 99")
    player = Driver().press("F4")
    assert "Cannot read the scores" in read(player)
    assert player.press("Return").app.page is None
