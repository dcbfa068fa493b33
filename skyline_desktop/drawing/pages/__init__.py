"""Stat blocks on paper and as pictures."""
