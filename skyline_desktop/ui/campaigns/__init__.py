"""The Campaigns tab, and the character sheet that it shares with fights."""
