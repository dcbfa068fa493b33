"""The rules: one pure resolver over immutable encounter states."""
