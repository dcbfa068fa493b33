"""Plays a whole fight many times. The engine has the rules, and this has only what each side chooses to do."""
