"""Odds and trials, on the engine."""
