"""The verdict under the turn order, and the Playtest page."""
