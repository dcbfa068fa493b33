"""The stat block editor."""
