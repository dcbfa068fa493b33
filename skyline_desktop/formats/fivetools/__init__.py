"""5etools, both ways."""
