"""The papers' experiments and corpus statistics. Never part of a registered model."""
