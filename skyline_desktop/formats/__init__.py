"""Other tools' formats, in one registry."""
