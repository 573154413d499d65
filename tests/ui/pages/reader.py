"""A page as lines of text, and its controls reached by keyboard alone."""

from xdemineur_py.ui.pages.rows import WIDTH, Controls, Diagram, Kind, Plot, Text

PLOT_LINES = 8


def lines(page):
    """Every control gets brackets and a gap, as the front ends give it."""
    controls = [row for row in page.rows if isinstance(row, Controls)]
    label_width = max(len(row.label or "") for row in controls) + 1
    text = []
    for row in page.rows:
        match row:
            case Text():
                text.append(row.text)
            case Plot():
                text += [""] * PLOT_LINES
            case Diagram():
                indent = " " * (2 * len(row.tiles[0]) + 2)
                text += [indent + line for line in row.caption]
                text += [indent] * (len(row.tiles) - len(row.caption))
            case Controls():
                label = "" if row.label is None else row.label.ljust(label_width)
                text.append(label + " ".join(map(_drawn, row.controls)))
    return text


def _drawn(control):
    return control.text if control.kind is Kind.LINK else f"[ {control.text:{control.width}} ]"


def read(player):
    text = lines(player.app.page)
    assert len(text) <= 21
    assert max(map(len, text)) <= WIDTH
    return "\n".join(text)


def reach(player, name):
    """Tab to the first control with this text or label."""
    page = player.app.page
    for _ in range(60):
        row, index = page.focus
        if name in (page.rows[row].label, page.rows[row].controls[index].text):
            return player
        player.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def choose(player, name):
    return reach(player, name).press("Return")
