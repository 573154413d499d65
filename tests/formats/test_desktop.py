"""A double click on any file that the game reads must start the game on it."""

import configparser
from pathlib import Path
from xml.etree import ElementTree

from xdemineur_py.formats.table import FORMATS

DESKTOP = Path(__file__).parents[2] / "desktop"


def test_the_entry_takes_every_format_that_has_an_extension_of_its_own():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(DESKTOP / "xdemineur.desktop", encoding="utf-8")
    types = ElementTree.parse(DESKTOP / "xdemineur.xml").getroot()
    assert entry["Desktop Entry"]["Exec"] == "xdemineur %f"
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{it.get('type')};" for it in types)
    patterns = {glob.get("pattern") for glob in types.iterfind(".//{*}glob")}
    extensions = {it.extension for it in FORMATS} - {None, ".txt", ".mvr"}
    assert patterns == {f"*{extension}" for extension in extensions}
