"""Dialogs as rows of text and controls. Each front end draws them in its own way."""
