import re
import subprocess
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest

from xdemineur_py.cli.options import usage
from xdemineur_py.play.commands import COMMANDS
from xdemineur_py.store.preferences import Preferences

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "man" / "xdemineur.6"
DOCUMENTS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def test_it_is_clean():
    lint = subprocess.run(["mandoc", "-T", "lint", PAGE], capture_output=True, text=True)
    assert (lint.returncode, lint.stdout, lint.stderr) == (0, "", "")


def test_it_and_the_usage_name_the_same_options():
    in_page = re.findall(r"(?m)^\.It Fl ([\w-]+)(?: , ([\w-]+))?", PAGE.read_text())
    in_usage = re.findall(r"(?m)^  -([\w-]+)(?:, -([\w-]+))?", usage())
    assert sorted(in_page) == sorted(in_usage)
    assert ("geometry", "") in in_page


def test_it_names_the_first_key_of_every_command():
    items = " ".join(re.findall(r"(?m)^\.It (.*)", PAGE.read_text()))
    assert {it.keys[0] for it in COMMANDS if it.keys} <= set(re.split("[ ,]", items))


def test_it_shows_every_preference_with_its_default():
    example = re.search(r"\.Bd -literal.*?\n(.*?)\.Ed", PAGE.read_text(), re.DOTALL)[1]
    assert {"difficulty": None} | tomllib.loads(dedent(example)) == Preferences()._asdict()


@pytest.mark.parametrize("page", DOCUMENTS, ids=lambda it: it.name)
def test_every_link_between_the_pages_leads_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
