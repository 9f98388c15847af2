"""What a capital letter tells."""

CAPITALISES_NOUNS = ("de", "lb")
"""These languages write every noun with a capital, so a capital does not mark a name."""
