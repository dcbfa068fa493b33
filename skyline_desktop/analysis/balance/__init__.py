"""How hard a stat block is, and hints for its author."""
