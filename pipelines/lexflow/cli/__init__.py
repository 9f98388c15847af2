"""The `lexflow` command."""
