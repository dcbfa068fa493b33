"""Preferences, the manual and the other ways of finding your way."""
