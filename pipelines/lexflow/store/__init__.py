"""The database that holds judgments, annotations and harvest state."""
