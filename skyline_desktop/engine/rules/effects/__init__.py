"""Conditions and states, and the effective figures that they make."""
