"""What the keys are called on the player's keyboard. The program knows them in English."""

from xdemineur_py.language import pgettext

_NAMES = {
    "Return": pgettext("key", "Return"),
    "Space": pgettext("key", "Space"),
    "Escape": pgettext("key", "Escape"),
    "Tab": pgettext("key", "Tab"),
    "Shift-Tab": pgettext("key", "Shift-Tab"),
    "Home": pgettext("key", "Home"),
    "End": pgettext("key", "End"),
    "PageUp": pgettext("key", "PageUp"),
    "PageDown": pgettext("key", "PageDown"),
    "Up": pgettext("key", "Up"),
    "Down": pgettext("key", "Down"),
    "Left": pgettext("key", "Left"),
    "Right": pgettext("key", "Right"),
}


def key_name(key: str) -> str:
    return _NAMES.get(key, key)
