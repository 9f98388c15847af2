"""Word vectors for each period, and which words changed."""
