"""Leaves out of the bundle what PyInstaller collects and the app never loads."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import PurePath

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the bundle, its source, and its type."""

UNUSED_MODULES = [
    # What pydantic and others import if it happens to be installed.
    *("hypothesis", "mypy", "numpy", "pygments", "pytest", "rich", "setuptools"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtTest"),
    *("doctest", "pdb", "pydoc", "readline", "ssl", "_ssl", "tkinter", "unittest", "xmlrpc"),
]
_USED_PLUGINS = (
    *("iconengines/*", "printsupport/*", "styles/*"),
    *("imageformats/*qgif.*", "imageformats/*qjpeg.*", "imageformats/*qsvg.*", "imageformats/*qwebp.*"),
    *("platforms/*qxcb.*", "platforms/*qwayland*", "platforms/*qwindows.*", "platforms/*qcocoa.*"),
    "platforms/*qoffscreen.*",
    # Accents and input methods, the desktop's own file dialogs and dark mode, and window frames on Wayland.
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*", "platformthemes/*xdgdesktopportal*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/*xdg-shell*"),
)
# The system's graphics driver is loaded into our process, and fails on a C++ library older than its own.
# A system with a printer has its own CUPS, and Qt does without where there is none.
_LEFT_TO_THE_SYSTEM = ("libstdc++.so.6", "libgcc_s.so.1", "libcups.so.2")


def _place(entry: Entry) -> str:
    return PurePath(entry[0]).as_posix()


def _name(path: str) -> str:
    return PurePath(path).name.lower()


def _is_unused(entry: Entry) -> bool:
    _, in_plugins, plugin = _place(entry).partition("/plugins/")
    if in_plugins and _place(entry).startswith("PySide6/"):
        return not any(fnmatch(plugin, pattern) for pattern in _USED_PLUGINS)
    # The app is in English, and paints without OpenGL.
    name = _name(entry[0])
    return fnmatch(_place(entry), "PySide6/*translations/*") or name == "opengl32sw.dll" or name in _LEFT_TO_THE_SYSTEM


def _is_only_linked(entry: Entry) -> bool:
    """Whether it is of use only if another file links to it. Windows and macOS also load some libraries by name."""
    name = _name(entry[0])
    if entry[2] != "BINARY" or "/plugins/" in _place(entry) or name.startswith("libpython"):
        return False
    return sys.platform == "linux" or name.startswith("qt")


def _direct_links(source: str) -> list[str]:
    if sys.platform == "linux":
        # PyInstaller asks ldd, which also lists the links of the links.
        return re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", source], text=True))
    from PyInstaller.depend.bindepend import get_imports

    return [name for name, _ in get_imports(source)]


def trim(entries: list[Entry], links_of: Callable[[str], Iterable[str]] = _direct_links) -> list[Entry]:
    """Drops the unused plugins, then each library that only they needed, and the links to those."""
    wanted = [entry for entry in entries if not _is_unused(entry)]
    unreached = {_name(entry[0]): entry for entry in wanted if _is_only_linked(entry)}
    waiting = [entry for entry in wanted if entry[2] in ("BINARY", "EXTENSION") and not _is_only_linked(entry)]
    while waiting:
        waiting += [unreached.pop(name) for name in set(map(_name, links_of(waiting.pop()[1]))) if name in unreached]

    def is_orphan(entry: Entry) -> bool:
        # On macOS a library is a folder, such as QtQml.framework.
        return any(part.lower().removesuffix(".framework") in unreached for part in PurePath(entry[0]).parts)

    return [entry for entry in wanted if not is_orphan(entry)]
