"""What each preference is called, and the line that explains it or each of its values."""

from collections.abc import Mapping
from typing import NamedTuple

from xdemineur_py.core.board import LEVELS
from xdemineur_py.language import _, figure, pgettext


class Wording(NamedTuple):
    label: str
    explanation: str = ""


def _level(name: str) -> str:
    return _("{columns} by {rows} squares, with {mines} mines.").format(**LEVELS[name]._asdict())


_SIZE = _("Return deals that board. A running game can be resumed.")

# fmt: off
PREFERENCES = {
    "difficulty": Wording(_("Level")),
    "columns": Wording(_("Columns")),
    "rows": Wording(_("Rows")),
    "mines": Wording(_("Mines"), _SIZE),
    "start": Wording(_("First uncover")),
    "no_guess": Wording(_("Deal boards that need no guess"),
                        _("Logic alone clears them from the first opening.")),
    "logic": Wording(_("Logic needed")),
    "mode": Wording(_("Mode")),
    "win_by_flags": Wording(_("Win by flagging every mine"),
                            _("As in the original game. Only in classic mode.")),
    "question_marks": Wording(_("Use question marks"),
                              _("Marking a flag again turns it into a question mark.")),
    "chord_on_click": Wording(_("Chord with button 1"),
                              _("A click on a number with all its flags opens the rest.")),
    "pause_on_focus": Wording(_("Pause when focus leaves"),
                              _("The clock stops and the field hides while you are away.")),
    "touch": Wording(_("Touch mode"), _("All is finger-sized, and button 1 acts as a finger.")),
    "hold_ms": Wording(_("Hold time, ms"), _("How long a finger must stay down to place a flag.")),
    "theme": Wording(_("Theme")),
    "scale": Wording(_("Scale"), _("The size of all in the window. Ctrl and the wheel zoom.")),
    "name": Wording(_("Your name"), _("It stands beside your scores, and in exported replays.")),
    "record_path": Wording(_("Record pointer")),
    "scoreboard": Wording(_("Scoreboard"),
                          _("Clean wins and your name go to this address, if any.")),
}

VALUES: Mapping[str, Mapping[object, Wording]] = {
    "difficulty": {
        "easy": Wording(pgettext("level", "easy"), _level("easy")),
        "medium": Wording(pgettext("level", "medium"), _level("medium")),
        "hard": Wording(pgettext("level", "hard"), _level("hard")),
        "evil": Wording(pgettext("level", "evil"),
                        _("30 by 20, 130 mines. No guess, but much deep logic.")),
        "custom": Wording(pgettext("level", "custom"), _("Any size, with any number of mines.")),
    },
    "start": {
        "clear": Wording(pgettext("start", "clear"), _("Your first square opens an area.")),
        "safe": Wording(pgettext("start", "safe"),
                        _("Your first square is safe, but may be a lone number.")),
        "opened": Wording(pgettext("start", "opened"), _("The game opens an area for you.")),
    },
    "logic": {
        "any": Wording(pgettext("logic", "any"), _("A no-guess board may be easy or hard.")),
        "single": Wording(pgettext("logic", "single"),
                          _("No guess, and only one number at a time.")),
        "pairs": Wording(pgettext("logic", "pairs"),
                         _("No guess, and at times two numbers together.")),
        "deep": Wording(pgettext("logic", "deep"),
                        _("No guess; at times three numbers, or the mine count.")),
    },
    "mode": {
        "classic": Wording(pgettext("mode", "classic"), _("Every guess is left to luck.")),
        "fair": Wording(pgettext("mode", "fair"), _("A guess that you are forced to is safe.")),
        "strict": Wording(pgettext("mode", "strict"),
                          _("A forced guess is safe, and a needless one is a mine.")),
    },
    "theme": {
        "classic": Wording(pgettext("theme", "classic"), _("Grey squares and coloured numbers.")),
        "dark": Wording(pgettext("theme", "dark"), _("Light numbers on dark squares.")),
        "contrast": Wording(pgettext("theme", "contrast"),
                            _("Strong colours on black, for poor sight or glare.")),
    },
    "scale": {"auto": Wording(pgettext("scale", "auto"), _("As the screen's dpi suggests."))},
    "record_path": {
        "auto": Wording(pgettext("recording", "auto"),
                        _("Replays show its path, if the display is local.")),
        "on": Wording(pgettext("recording", "on"),
                      _("Replays show its path. A remote display sends more.")),
        "off": Wording(pgettext("recording", "off"), _("Replays show only the moves.")),
    },
}
# fmt: on


def value_wording(key: str, value: object) -> Wording:
    """A number has no words of its own."""
    if isinstance(value, int | float):
        return Wording(figure(value, "g"), PREFERENCES[key].explanation)
    return VALUES[key][value]
