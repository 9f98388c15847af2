"""A judgment as JSON, text, Rechtspraak XML or a web page."""
