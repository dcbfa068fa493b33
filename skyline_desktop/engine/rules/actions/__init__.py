"""Using an action: what can be used, who is struck, and what follows."""
