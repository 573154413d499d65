import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.formats.text import decode, printable, quoted


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("text", ['player = "Zoé 山田一郎"\r\n', "a = 1"])
def test_decode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_what_is_not_utf_8_is_windows_1252():
    assert decode(b"Zo\xe9 \x80\x81") == "Zoé €\ufffd"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[2J\x07\x9b\x7fb", "a[2Jb"),
        ("a\tb\nc", "a b c"),
        ("a\u202eb\u2066\udcff", "ab"),
        ("Zoé ЗОЯ 山田 می\u200cروم 👩\u200d🚀", "Zoé ЗОЯ 山田 می\u200cروم 👩\u200d🚀"),
    ],
)
def test_printable(text, shown):
    assert printable(text) == shown


@given(st.binary())
def test_any_bytes_can_be_shown(data):
    categories = set(map(unicodedata.category, printable(decode(data))))
    assert not categories & {"Cc", "Cs", "Zl", "Zp"}


def test_a_long_quotation_is_cut():
    assert quoted("a" * 1000) == '"' + "a" * 40 + '..."'
