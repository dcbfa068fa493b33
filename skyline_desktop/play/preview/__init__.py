"""The preview: a table of what a step does, and the places in it where the GM has a say."""
