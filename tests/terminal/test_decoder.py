import pytest
from hypothesis import given
from hypothesis import strategies as st

from xdemineur_py.terminal.decoder import GRACE_MS, Decoder
from xdemineur_py.terminal.events import Button, Focus, Key, Stroke, Wheel

ESC, ANSWER = b"\x1b", b"\x1b[0n"
ESCAPE = Key("Escape")
MEANINGS = {
    b"\x1b[A": [Key("Up")],
    b"\x1bOB": [Key("Down")],
    b"\x1b[1;5C": [Key("Right")],
    b"\x1b[21~": [Key("F10")],
    b"\x1b[15;2~": [Key("F5")],
    b"\x1b[[A": [Key("F1")],
    b"\x1b[Z": [Key("Shift-Tab")],
    b"\x1bOx": [Key("F10")],
    b"\x1b[3~": [],
    b"\x1b[I": [Focus(gained=True)],
    b"\x1b[<2;300;7m": [Button(Stroke.RELEASE, 3, 299, 6)],
    b"\x1b[M \xff!": [Button(Stroke.PRESS, 1, 222, 0)],
    b"\x1b[<68;1;1M": [Wheel(-1, 0)],
    b"\x1bf": [Key("F", "f")],
    b"\x11": [Key("Ctrl-Q")],
    b"\x7f": [Key("Backspace")],
    b" ": [Key("Space", " ")],
    b"\xff": [],
    "Щ".encode(): [Key("O", "Щ")],
    "ς".encode(): [Key("W", "ς")],
}


class Link:
    """A decoder with a clock that the test moves."""

    def __init__(self, *, answers=True, page_open=False):
        self.now, self.questions = 0, 0
        known = {b"\x1bOx": Key("F10")}
        self.decoder = Decoder("utf-8", known, self._asked, lambda: page_open, lambda: self.now)
        if answers:
            self.carry(ANSWER)

    def carry(self, data=b"", after_ms=0):
        self.now += after_ms
        return [*self.decoder.events(data)]

    def _asked(self):
        self.questions += 1


@given(st.lists(st.sampled_from([*MEANINGS])), st.integers(1, 9), st.booleans())
def test_no_split_and_no_delay_changes_a_meaning(sequences, size, page_open):
    sequences = [sent for sent in sequences if not (page_open and sent == b"\x1bf")]
    link, data, events = Link(page_open=page_open), b"".join(sequences), []
    for at in range(0, len(data), size):
        events += link.carry(data[at : at + size]) + link.carry(after_ms=60_000)
    assert events == [event for sent in sequences for event in MEANINGS[sent]]


def test_an_escape_that_would_quit_needs_the_answer_and_the_grace():
    link = Link()
    assert link.carry(ESC) == []
    assert (link.questions, link.decoder.due_ms) == (1, None)
    assert link.carry(ANSWER, after_ms=100) == []
    assert link.decoder.due_ms == GRACE_MS - 100
    assert link.carry(after_ms=GRACE_MS - 100) == [ESCAPE]
    assert (link.questions, link.decoder.due_ms) == (1, None)


def test_a_harmless_escape_needs_only_the_answer():
    link = Link(page_open=True)
    assert link.carry(ESC) == []
    assert link.carry(ANSWER) == [ESCAPE]
    assert link.carry(b"[A") == [Key("Up")]  # If it was an arrow after all, "A" is not typed.


@pytest.mark.parametrize("page_open", [False, True])
def test_a_terminal_that_never_answers_gets_the_grace(page_open):
    link = Link(answers=False, page_open=page_open)
    assert link.carry(ESC) + link.carry(after_ms=1000) == []
    assert link.carry(after_ms=GRACE_MS - 1000) == [ESCAPE]


def test_a_second_escape_ends_the_wait():
    link = Link()
    assert link.carry(ESC) + link.carry(ANSWER) + link.carry(ESC) == [ESCAPE]


@given(st.lists(st.binary() | st.sampled_from([ESC, b"[", b"M", b"<", b"O", b";", ANSWER])))
def test_after_any_noise_keys_work_again(noise):
    link = Link()
    for data in noise:
        link.carry(data)
    assert link.carry(b"xxxx\x1b[A")[-1] == Key("Up")
