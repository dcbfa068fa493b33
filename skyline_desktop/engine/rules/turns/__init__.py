"""The turn order, the clock, and what happens as turns start and end."""
