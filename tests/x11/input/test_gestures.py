import pytest

from xdemineur_py.ui.events import Stroke
from xdemineur_py.x11.input.gestures import Finger, Pinch


def finger(stamp=1000, hold_ms=400):
    return Finger(50, 50, stamp, slop=8, hold_ms=hold_ms)


def test_a_tap_may_wobble():
    touch = finger()
    assert touch.move(58, 42) == (0, 0)
    assert touch.release(1399) is Stroke.TAP


def test_one_hold_acts_once():
    touch = finger()
    assert [touch.hold(), touch.hold(), touch.release(9000)] == [Stroke.HOLD, None, None]


@pytest.mark.parametrize(("hold_ms", "stroke"), [(400, Stroke.HOLD), (800, Stroke.TAP)])
def test_the_hold_time_is_adjustable_and_measured_by_the_stamps(hold_ms, stroke):
    assert finger(2**32 - 100, hold_ms).release(400) is stroke


def test_a_drag_pans_and_uncovers_nothing():
    touch = finger()
    assert [touch.move(30, 55), touch.move(50, 50)] == [(20, -5), (-20, 5)]
    assert touch.hold() is touch.release(1100) is None


def steps(pinch, fingers):
    return list(iter(lambda: pinch.zoom(fingers), 0))


def test_fingers_that_move_together_pan_and_do_not_zoom():
    pinch, moved = Pinch([(100, 100), (200, 100)], slop=20), [(70, 110), (180, 110)]
    assert (pinch.pan(moved), pinch.pan(moved)) == ((25, -10), (0, 0))
    assert steps(pinch, moved) == []


def test_a_pinch_zooms_by_its_ratio_however_few_the_events_and_can_be_taken_back():
    pinch = Pinch([(0, 0), (100, 0)], slop=20)
    assert steps(pinch, [(0, 0), (0, 200)]) == [1, 1, 1]
    assert steps(pinch, [(0, 0), (0, 99)]) == [-1, -1, -1]


@pytest.mark.parametrize("fingers", [[(5, 5)], [(5, 5), (5, 5)], [(0, 0), (10, 0)]])
def test_fingers_that_touch_each_other_may_wobble(fingers):
    assert steps(Pinch(fingers, slop=20), [*fingers[:-1], (20, 5)]) == []
