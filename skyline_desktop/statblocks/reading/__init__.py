"""Files into plain JSON, read as people type it."""
