"""Where judgments come from: court services and files."""
