"""The damage diagram: what it says, where things go, and how they are painted."""
