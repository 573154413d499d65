"""The game beside its peers, on a link that delays and counts."""
