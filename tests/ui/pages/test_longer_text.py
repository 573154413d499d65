import subprocess
import sys

# Tables are filled in as they are imported, so this takes a process of its own.
LOOK_AT_EVERY_PAGE = """
from xdemineur_py import language

language._ = lambda text: text + " xx" * (len(text) // 9) + "x" * (len(text) % 9 // 3)
language.pgettext = lambda context, text: language._(text)

from tests.ui.driver import Driver
from tests.ui.pages.reader import read

for key in ("F1", "F5"):
    player = Driver().press(key)
    for tab in range(6):
        for part in range(6):
            assert "xx" in read(player.press("PageDown"))
        player.press("Right")
"""


def test_help_and_preferences_fit_with_text_a_third_longer(request):
    subprocess.run(
        [sys.executable, "-c", LOOK_AT_EVERY_PAGE], cwd=request.config.rootpath, check=True
    )
