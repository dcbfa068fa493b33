"""The odds of one attack."""
