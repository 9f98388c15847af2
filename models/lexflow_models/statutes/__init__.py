"""Which offence articles apply, from a judgment, a charge or an everyday account."""
