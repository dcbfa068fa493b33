"""Stat blocks: their models, derived figures and checks."""
