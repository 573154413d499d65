"""What outlives a run: preferences, saved games and the history."""
