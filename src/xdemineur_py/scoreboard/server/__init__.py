"""The server. Only this package needs the extra `[server]`."""
