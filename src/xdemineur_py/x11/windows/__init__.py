"""The main window, its field and menus, and the dialog."""
