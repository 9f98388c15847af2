"""Text handling that every model shares."""
