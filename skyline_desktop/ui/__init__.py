"""The window."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide reads the source of every module that is imported after it, to look for options that we never use.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
