"""Files about fights rather than stat blocks: scripts and maps are read, logs and reports are written."""
