"""How people save a text, whatever it holds."""

import codecs
import re

ENCODINGS = {
    "utf-8": str.encode,
    "utf-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be with a BOM": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
}
TEXT_HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "ctrl-z": lambda text: text + "\x1a",
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\t\n"),
    "trailing spaces": lambda text: text.replace("\n", " \xa0\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "indented": lambda text: re.sub("(?m)^", "  ", text),
    "title": lambda text: "Zoé's board\n\n" + text,
    "code fence": lambda text: f"```text\n{text}```\n",
}
