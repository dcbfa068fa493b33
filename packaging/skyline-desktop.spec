"""PyInstaller's recipe: two programs that share one folder of libraries. bundle.py runs it."""

import sys
from pathlib import Path

import app_icons
import descriptions
import licence_texts
import trimming
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules

from skyline_desktop import __version__, bundled

HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
TRIMMED = "untrimmed" not in sys.argv[1:]
STRIPPED = TRIMMED and sys.platform == "linux"

analysis = Analysis(
    [str(HERE / "launchers" / name) for name in ("worker.py", "window.py", "console.py")],
    pathex=[str(HERE.parent)],
    datas=[
        (str(folder), f"skyline_desktop/_data/{folder.name}")
        for folder in (bundled.DOCS, bundled.RESOURCES, bundled.SCHEMAS)
    ],
    # Subcommands and formats are imported by name, which PyInstaller can't follow.
    # Nor can it see what isal's compiled code imports.
    hiddenimports=[*collect_submodules("skyline_desktop"), "isal.igzip_lib"],
    excludes=trimming.UNUSED_MODULES if TRIMMED else [],
)
files = analysis.binaries + analysis.datas
if TRIMMED:
    files = trimming.trim(files)

licences = WORK / "licences"
licence_texts.gather([source for _, source, _ in files + analysis.pure + analysis.scripts], licences)
if MACOS:
    # Nothing may be added to an app once it is signed. Elsewhere bundle.py puts them beside the programs.
    files += [(f"licences/{text.name}", str(text), "DATA") for text in licences.iterdir()]

icon = None
if WINDOWS or MACOS:
    icon = WORK / ("app.ico" if WINDOWS else "app.icns")
    icon.write_bytes(app_icons.ico() if WINDOWS else app_icons.icns())
modules = PYZ(analysis.pure)
# PyInstaller's hook for PySide6 imports Qt, so workers must turn off before it.
LAST = ["worker", "pyi_rth_pyside6", "window", "console"]
scripts = sorted(analysis.scripts, key=lambda script: LAST.index(script[0]) if script[0] in LAST else -1)


def program(name, *, console, without):
    return EXE(
        modules,
        [script for script in scripts if script[0] not in without],
        name=name,
        console=console,
        exclude_binaries=True,
        icon=icon and str(icon),
        version=descriptions.windows_version(name) if WINDOWS else None,
        upx=False,
    )


folder = COLLECT(
    program("skyline-desktop", console=False, without=["console"]),
    # PyInstaller's hook for PySide6 imports Qt at every start, and `skyline` needs it only to draw.
    program("skyline", console=True, without=["window", "pyi_rth_pyside6"]),
    files,
    name="skyline-desktop",
    strip=STRIPPED,
    upx=False,
)
if MACOS:
    BUNDLE(
        folder,
        name=f"{descriptions.NAME}.app",
        icon=str(icon),
        bundle_identifier=descriptions.BUNDLE_ID,
        version=__version__,
        info_plist=descriptions.INFO_PLIST | {"CFBundleExecutable": "skyline-desktop"},
    )
