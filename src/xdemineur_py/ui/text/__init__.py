"""Values as the sentences and tables that a player reads."""
