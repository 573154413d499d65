"""A shared scoreboard: its server, its client, and what passes between the two."""
