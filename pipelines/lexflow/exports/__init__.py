"""Data sets for researchers: judgments, the citation graph and training sets, as files."""
