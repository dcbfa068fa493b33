"""Paints the diagram, once, for window, PNG and PDF."""
