"""Data sets, evaluation, the promotion gate and the registry."""
