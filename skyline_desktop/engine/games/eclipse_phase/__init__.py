"""Eclipse Phase, second edition."""
