"""One module a model: its examples, its methods and its scores."""
