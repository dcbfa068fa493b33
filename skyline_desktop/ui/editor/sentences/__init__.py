"""Abilities, built as sentences with choices in them."""
