"""Export and Print."""
