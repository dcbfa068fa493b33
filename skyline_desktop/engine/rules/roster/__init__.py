"""Who is in the encounter, and where."""
