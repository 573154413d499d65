"""Squares written in rows: a line's `cells`, the `rows` among the lines, and their `meaning`."""
