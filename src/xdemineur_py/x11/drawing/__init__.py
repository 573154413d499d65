"""Pictures and text, kept on the server and painted by difference."""
