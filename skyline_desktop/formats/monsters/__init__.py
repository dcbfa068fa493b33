"""What the readers and writers of other tools' 5E monsters share, and the reader of 5e-database."""
