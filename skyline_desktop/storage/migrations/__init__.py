"""From one format version to the next. Each step works on plain JSON, so that later models leave it as it is."""
