"""The card of the combatant whose turn it is."""
