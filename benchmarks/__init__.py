"""Measurements on real judgments. Run one with `python -m benchmarks.NAME`."""
