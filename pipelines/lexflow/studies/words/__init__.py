"""Period embeddings for people: look-ups, plots, files for other tools, similarity sets."""
