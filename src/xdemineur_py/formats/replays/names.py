"""A player's name, from bytes that do not say how they are encoded.

The Windows programs write the code page of their machine: mostly the Chinese one or Windows-1252.
Some bytes are good in more than one encoding, so the reading that looks like a name wins.
"""

import re
import unicodedata

# The few pairs of accented letters that begin a Western word, or are written in capitals.
_WESTERN_PAIRS = r"[ÞØ][à-ÿ]|Ç[ÃÕöü]|ÄÄ|ÖÖ|[ß-öø-ÿ]{2}"


def decode_name(raw: bytes) -> str:
    unicode, chinese = _decoded(raw, "utf-8"), _decoded(raw, "gbk")
    if unicode is not None:
        is_chinese = chinese and _decoded(raw, "gb2312") and not _is_one_script(unicode)
        return chinese if chinese and is_chinese else unicode
    western = raw.decode("cp1252", "replace")
    return western if chinese is None or _is_western(western) else chinese


def _decoded(raw: bytes, encoding: str) -> str | None:
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_one_script(name: str) -> bool:
    """Chinese that happens to be good UTF-8 gives letters from all over the alphabets."""
    foreign = [character for character in name if not character.isascii()]
    if not foreign or max(foreign) >= "\u0800":  # Longer sequences do not happen by chance.
        return True
    if max(foreign) < "\u0180":
        return bool(re.search("[A-Za-z]", name))
    scripts = {unicodedata.name(character, "?").split()[0] for character in foreign}
    is_worded = len(foreign) > 2 or (scripts == {"LATIN"} and bool(re.search("[a-z]", name)))
    return len(scripts) == 1 and is_worded and all(map(str.isalpha, foreign))


def _is_western(name: str) -> bool:
    """Accents come singly among plain letters; a Chinese character is two high bytes or more."""
    for run in re.finditer(r"[^\0-\x7f]{2,}", name):
        beside = name[max(run.start() - 1, 0) : run.end() + 1]
        if not re.fullmatch(_WESTERN_PAIRS, run[0]) or not re.search("[A-Za-z]", beside):
            return False
    return True
