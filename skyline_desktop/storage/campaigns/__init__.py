"""Campaign files, their fights, and the one file that a campaign exports as."""
