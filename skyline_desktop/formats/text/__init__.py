"""Exports that are text for people to read."""
