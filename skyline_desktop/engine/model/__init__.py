"""The records of a fight: its state, the commands that change it and the events that follow."""
