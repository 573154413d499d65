"""The window: the X protocol, spoken through python-xlib."""
