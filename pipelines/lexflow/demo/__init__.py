"""Stand-in services and generated judgments, for the demo and the tests."""
