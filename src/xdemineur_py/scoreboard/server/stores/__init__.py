"""Where the server keeps its names and games."""
