"""The turn order, and the box that adds to it."""
