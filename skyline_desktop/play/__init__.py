"""The tracker without a window: the fight in progress, what is typed, and what each panel shows."""
