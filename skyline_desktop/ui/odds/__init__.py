"""The odds panel, which the editor and the tracker share."""
