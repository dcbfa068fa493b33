"""A combatant as a round token or a bare portrait, for the map, books and virtual tabletops."""
