"""Runs side by side. Each run's pictures come from its own pages, whatever its algorithm."""
