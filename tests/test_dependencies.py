from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    ("system", "machine", "installed"),
    [
        ("linux", "x86_64", True),
        ("linux", "i686", True),
        ("darwin", "x86_64", True),
        ("darwin", "arm64", True),
        ("linux", "aarch64", False),  # It may be a 32-bit system, which has no wheel.
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_the_replay_reader_is_installed_only_where_it_needs_no_rust(system, machine, installed):
    computer = {"sys_platform": system, "platform_machine": machine, "extra": ""}
    wanted = [Requirement(line) for line in requires("xdemineur-py")]
    markers = [it.marker for it in wanted if it.name == "ms-toollib"]
    assert any(marker.evaluate(computer) for marker in markers) == installed
