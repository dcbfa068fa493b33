"""Where everything in a diagram goes."""
