"""The line where the GM types, its preview, and the checks that wait."""
