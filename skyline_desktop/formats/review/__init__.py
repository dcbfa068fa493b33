"""What an importer did not understand, and the ways of mending that."""
