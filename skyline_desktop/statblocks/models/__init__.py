"""The frozen pydantic models that a stat block's JSON is read into."""
