"""Stat blocks as a book to publish: cover, contents, and a spread for each machine."""
