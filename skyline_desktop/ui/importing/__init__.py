"""Bringing stat blocks from files into the library."""
