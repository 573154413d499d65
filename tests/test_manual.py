import re
import subprocess
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest

from xdemineur_py.cli.options import usage
from xdemineur_py.store.preferences import Preferences
from xdemineur_py.ui.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "man" / "xdemineur.6"
PAGES = sorted(ROOT.glob("man/*.6"))
DOCUMENTS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


# From 1.23, groff sets a bare hyphen as the typographer's, which no shell takes for an option's.
AS_NEW_GROFF = ".char - \\[u2010]\n"
RENDERERS = {"groff": ["groff", "-mdoc", "-Tutf8"], "mandoc": ["mandoc", "-T", "utf8"]}


def rendered(page, renderer):
    text = page.read_text()
    if renderer == "groff":
        text = text.replace(".Sh NAME\n", f".Sh NAME\n{AS_NEW_GROFF}")
    done = subprocess.run(RENDERERS[renderer], input=text.encode(), capture_output=True, check=True)
    assert done.stderr == b""
    return re.sub(r".\x08|\x1b\[\d+m", "", done.stdout.decode())


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_a_rendered_page_has_its_headings_as_written_and_options_that_can_be_pasted(page, renderer):
    text = rendered(page, renderer)
    headings = re.findall(r"(?m)^\.S[hs] (.*)", page.read_text())
    assert {*headings} <= {line.strip() for line in text.splitlines()}
    assert re.findall(r"(?<!\w)[\u2010\u2212]+[a-z]+", text) == []
    assert page != PAGE or "ssh -X host xdemineur -geometry 30x16 -m 99" in text


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_it_is_clean(page):
    lint = subprocess.run(["mandoc", "-T", "lint", page], capture_output=True, text=True)
    assert (lint.returncode, lint.stdout, lint.stderr) == (0, "", "")


def test_it_and_the_usage_name_the_same_options():
    in_page = re.findall(
        r"(?m)^\.It Fl ([\w-]+)(?: , ([\w-]+))?", PAGE.read_text().replace("\\-", "-")
    )
    in_usage = re.findall(r"(?m)^  -([\w-]+)(?:, -([\w-]+))?", usage())
    assert sorted(in_page) == sorted(in_usage)
    assert ("geometry", "") in in_page


def test_it_names_the_first_key_of_every_command():
    items = " ".join(re.findall(r"(?m)^\.It (.*)", PAGE.read_text()))
    assert {it.keys[0] for it in COMMANDS.values() if it.keys} <= set(re.split("[ ,]", items))


def test_it_shows_every_preference_with_its_default():
    example = re.search(r"\.Bd -literal.*?\n(.*?)\.Ed", PAGE.read_text(), re.DOTALL)[1]
    assert {"difficulty": None} | tomllib.loads(dedent(example)) == Preferences()._asdict()


@pytest.mark.parametrize("page", DOCUMENTS, ids=lambda it: it.name)
def test_every_link_between_the_pages_leads_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
