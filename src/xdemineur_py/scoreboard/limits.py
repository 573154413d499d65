"""The limits that both ends know."""

MAX_NAME = 40  # Characters.
MAX_MOVES = 10_000
MAX_HOURS = 4  # A replay's file holds little more.
MAX_REQUEST_BYTES = 256 * 2**10  # The most moves fit.
MAX_REPLY_BYTES = 4 * 2**20  # Every table fits at its longest.
MAX_TABLE_LENGTH = 100
TABLE_LENGTH = 10  # Unless more is asked for.
TOKEN = "[A-Za-z0-9_-]{32,128}"
