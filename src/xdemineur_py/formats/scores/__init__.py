"""Tables of results: the history written as CSV, and the scores of GNOME Mines read."""
