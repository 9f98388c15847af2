"""Which articles the European Court of Human Rights finds violated, from the facts alone."""
