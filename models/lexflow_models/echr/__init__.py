"""Rules that read judgments of the European Court of Human Rights, in English and French."""
