"""What is wrong with a stat block, and where."""
