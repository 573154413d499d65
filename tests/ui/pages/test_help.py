import pytest

from tests import pictures
from tests.ui.driver import Driver
from tests.ui.pages.reader import choose, read
from xdemineur_py import __version__
from xdemineur_py.play.commands import COMMANDS
from xdemineur_py.play.pages.help import PATTERNS
from xdemineur_py.solver.analysis import analyze


def topics():
    player = Driver().press("F1")
    return [read(player), *(read(player.press("Right")) for _ in range(4))]


def test_the_arrows_turn_to_every_topic_and_each_fits():
    rules, keys, pointer, patterns, replay = topics()
    assert "You win" in rules and "Ctrl-N" in keys and "Left button" in pointer
    assert all(name in patterns for name in ("corner", "wall", "1-2-1"))
    assert "Take over" in replay


def test_every_key_is_in_the_help():
    text = "\n".join(topics())
    for command in COMMANDS:
        assert ", ".join(command.keys) in text


@pytest.mark.parametrize("picture", [picture for picture, _ in PATTERNS])
def test_the_solver_proves_just_what_a_pattern_claims(picture):
    # Covered rows above leave room for more mines, so the total proves nothing.
    rows = ["." * len(picture[0])] * 2 + [*picture] if "+" in picture[0] else picture
    symbols = "".join(rows)
    covered = " ".join(rows).replace("+", ".")
    found = analyze(pictures.position(covered, mines=4 if "+" in symbols else 1))
    assert [*found.safe] == [at for at, symbol in enumerate(symbols) if symbol == "+"]
    assert [*found.mined] == [at for at, symbol in enumerate(symbols) if symbol == "F"]


def test_about_gives_the_version_and_the_credit():
    player = Driver().press("F10 Left Down Return")
    assert __version__ in read(player) and "Marc Baudoin" in read(player)
    assert choose(player, "Close").app.page is None


def test_keys_do_not_reach_the_game_behind_a_page_but_q_still_quits():
    player = Driver().press("F1 F H Space F2")
    assert player.app.page and player.game.moves == []
    assert not player.press("Q").app.running
