"""A game being played, whatever shows it: clock, pause, hints, commands, pages, replay."""
