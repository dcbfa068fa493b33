"""The skyline command."""
