"""One pool of health, which a machine's components share."""
