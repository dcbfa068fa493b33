"""The library screen, and the store that every screen shares."""
