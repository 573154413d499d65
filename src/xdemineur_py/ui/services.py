"""What screens and pages are handed."""

from typing import NamedTuple

from xdemineur_py.play.autosave import Autosave
from xdemineur_py.play.worker import Worker
from xdemineur_py.ui.front_end import Traits
from xdemineur_py.ui.settings import Settings


class Services(NamedTuple):
    worker: Worker
    autosave: Autosave
    settings: Settings
    traits: Traits

    @property
    def keyless(self) -> bool:
        """In touch mode no line prompts for keys. A terminal has no such mode."""
        return self.settings.current.touch and not self.traits.keys_first
