"""Each catalogue is whole and in step with the source. `make translations` brings it up to date."""

import ast
import re
import string

import pytest
from babel.messages.catalog import Catalog

from tests.translation.catalogues import CHECKOUT, LANGUAGES, catalogue, entries, forms, template

MARKERS = {"_": 1, "pgettext": 2, "ngettext": 2}  # Each with how many texts it takes.
NO_BREAK = "\N{NO-BREAK SPACE}"


def faults(messages, source):
    found, wanted = entries(messages), entries(source)
    return [
        *(f"missing: {key}" for key in wanted if key not in found),
        *(f"stale: {key}" for key in [*found, *messages.obsolete] if key not in wanted),
        *(
            f"{fault}: {key}"
            for key, message in found.items()
            if (fault := _fault(message, messages.num_plurals))
        ),
    ]


def _fault(message, plural_forms):
    texts, originals = forms(message.string), forms(message.id)
    if message.fuzzy or not all(texts):
        return "untranslated"
    if len(texts) != (plural_forms if message.pluralizable else 1):
        return "plural forms"
    try:
        fields, allowed = [*map(_fields, texts)], [*map(_fields, originals)]
    except ValueError:
        return "braces"
    # A form may spell out the count as English does, so only what both of those have is needed.
    if not all(set.intersection(*allowed) <= it <= set.union(*allowed) for it in fields):
        return "fields"
    return "lines" if {text.count("\n") for text in texts} != {originals[0].count("\n")} else None


def _fields(text):
    parts = string.Formatter().parse(text)
    return {(name, spec, how) for _, name, spec, how in parts if name is not None}


def french():
    return [text for message in entries(catalogue("fr")).values() for text in forms(message.string)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_missing_stale_or_ill_formed(language):
    assert faults(catalogue(language), template()) == []


@pytest.mark.parametrize(
    ("text", "translation", "flags", "fault"),
    [
        ("Won.", None, (), "missing"),
        ("Lost.", "Perdu.", (), "stale"),
        ("Won.", "", (), "untranslated"),
        ("Won.", "Gagné.", ["fuzzy"], "untranslated"),
        ("Won.", "Gagné.\n", (), "lines"),
        ("Rank {rank}.", "Rang {rang}.", (), "fields"),
        ("Rank {rank}.", "Rang.", (), "fields"),
        ("Rank {rank}.", "Rang {rank:s}.", (), "fields"),
        ("Rank {rank}.", "Rang {rank.", (), "braces"),
        (("a mine", "{count} mines"), ("{count} mines",), (), "plural forms"),
    ],
)
def test_each_kind_of_fault_is_found(text, translation, flags, fault):
    source, messages = Catalog(), Catalog(locale="fr")
    if fault != "stale":
        source.add(text)
    if fault != "missing":
        messages.add(text, translation, flags=flags)
    assert faults(messages, source) == [f"{fault}: {(None, text)}"]


def test_only_literal_text_is_marked_since_nothing_else_is_extracted():
    unextracted = [
        f"{path}:{call.lineno}"
        for path in CHECKOUT.glob("src/**/*.py")
        if "xdemineur_py.language" in (source := path.read_text("utf-8"))
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
        for text in call.args[: MARKERS.get(call.func.id, 0)]
        if not isinstance(text, ast.Constant)
    ]
    assert unextracted == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_menu_that_a_sentence_names_is_called_so_in_the_menu_bar(language):
    messages = entries(catalogue(language))
    paths = [
        (message.string, [messages[None, name].string for name in path])
        for message in messages.values()
        for path in re.findall(r"(\w+) > (\w+)", str(message.id))
    ]
    assert paths
    for sentence, names in paths:
        assert " > ".join(names) in sentence.replace(NO_BREAK, " ")


def test_french_needs_no_font_but_fixed():
    assert [text for text in french() if max(text) > "\xff"] == []


def test_french_punctuation_never_starts_a_line():
    loose = re.compile(r"[\w}] [:;!?%»]|« |[\w}][;!?]|\w: |\} s\b(?!')")
    quoted_syntax = "«\N{NO-BREAK SPACE}mines: 10"
    assert [text for text in french() if loose.search(text.replace(quoted_syntax, ""))] == []
