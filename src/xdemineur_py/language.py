"""The language that the player reads. Every layer may mark its sentences with these functions.

A sentence is marked whole, and filled in afterwards: `_("Rank {rank}.").format(rank=1)`.
The language is chosen before the rest of the program loads, so a table may hold marked text.
"""


def translating() -> bool:
    """Whether the text is in another language than English, and so may be longer."""
    return False


def _(message: str) -> str:
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return singular if count == 1 else plural


def pgettext(context: str, message: str) -> str:
    """For a short text that means different things in different places."""
    return message
