"""Reaching an X server, and the requests, replies and events that cross the wire."""
