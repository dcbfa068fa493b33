"""Improved Initiative, both ways."""
