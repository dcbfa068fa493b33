"""The flexbot rules, F1 to F13. Any other Eclipse Phase character is a morph of one module."""
