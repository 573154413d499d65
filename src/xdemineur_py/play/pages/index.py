"""The pages that commands open by name, so that none is imported before it is wanted."""

from xdemineur_py.play.pages.help import AboutPage, HelpPage
from xdemineur_py.play.pages.page import Page
from xdemineur_py.play.pages.preferences import PreferencesPage
from xdemineur_py.play.pages.scores import ScoresPage

PAGES: dict[str, type[Page]] = {
    "about": AboutPage,
    "help": HelpPage,
    "preferences": PreferencesPage,
    "scores": ScoresPage,
}
