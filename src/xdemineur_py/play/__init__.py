"""A game in progress, whatever shows it: its match, referee, dealer, coach and autosave."""
