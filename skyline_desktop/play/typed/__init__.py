"""Reads what a GM types: damage, a quick add, a condition or a countdown."""
