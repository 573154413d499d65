"""The curses front end."""
