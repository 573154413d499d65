"""A small game that takes two clicks to win: at the top left, then between the mines."""

TWO_CLICKS = """
    ............
    ............
    .........*.*
"""
FRESH = "............ ............ ............"
OPENED = "000000000000 000000001121 000000001..."
FIRST, LAST, MINE = (0, 0), (10, 2), (9, 2)
