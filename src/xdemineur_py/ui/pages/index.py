"""The pages that commands open by name, each handed what it uses."""

from collections.abc import Callable

from xdemineur_py.ui.games import Games
from xdemineur_py.ui.pages.page import Page


def open_page(name: str, games: Games, close: Callable[[], None]) -> Page:
    if name == "scores":
        from xdemineur_py.ui.pages.scores import ScoresPage

        return ScoresPage(games, close)
    if name == "summary":
        from xdemineur_py.ui.pages.summary import SummaryPage

        return SummaryPage(games.screen, close)
    if name == "progress":
        from xdemineur_py.ui.pages.progress import ProgressPage
        from xdemineur_py.ui.screens.practising import Practising

        assert isinstance(games.screen, Practising)
        return ProgressPage(games.screen.progress, close)
    if name in ("preferences", "custom"):
        from xdemineur_py.ui.pages.preferences import PreferencesPage

        return PreferencesPage(games, close, custom=name == "custom")
    from xdemineur_py.ui.pages.help import AboutPage, HelpPage

    return AboutPage(close) if name == "about" else HelpPage(close)
