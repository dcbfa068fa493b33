"""Eclipse Phase damage and wounds. A character that is no flexbot is a morph of one module."""
