"""Keeps unexpected exceptions in a log, so that users see a sentence and not a traceback."""

import logging
from logging.handlers import RotatingFileHandler

from skyline_desktop import __version__
from skyline_desktop.storage.folders import log_file


def record_fault(error: BaseException) -> str:
    """Logs it, and returns what to tell the user."""
    told = f"Something unexpected went wrong ({type(error).__name__}: {error})."
    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=2**20, backupCount=1, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return told
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    details = (type(error), error, error.__traceback__)
    handler.handle(logging.LogRecord("skyline", logging.ERROR, "", 0, f"Skyline Desktop {__version__}", (), details))
    handler.close()
    return f"{told} The details are in {path}."
