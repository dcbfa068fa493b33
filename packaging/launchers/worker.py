"""Runs first in both of the bundle's programs. A worker process is the program again, and never returns from here."""

import sys

# Only a process that multiprocessing has started has such arguments, so no other start pays for the import.
if any("multiprocessing" in argument for argument in sys.argv[1:]):
    import multiprocessing

    multiprocessing.freeze_support()
