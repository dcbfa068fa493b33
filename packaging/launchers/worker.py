"""Runs first in both of the bundle's programs. A worker process is the program again, and never returns from here."""

import sys
from importlib.machinery import ModuleSpec

# With no name for the main module, each worker would look for its source file, and a bundle has none.
sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)

# Only a process that multiprocessing has started has such arguments, so no other start pays for the import.
if any("multiprocessing" in argument for argument in sys.argv[1:]):
    import multiprocessing

    multiprocessing.freeze_support()
