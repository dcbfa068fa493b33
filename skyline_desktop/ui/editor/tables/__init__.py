"""The editor's tables."""
