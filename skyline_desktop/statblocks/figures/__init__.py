"""A stat block's numbers for one game and variant: all that the rules read."""
