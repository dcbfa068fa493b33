"""Builds the Windows installer, with NSIS. On Windows it builds the bundle first; elsewhere, name one made there."""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def find_makensis() -> str:
    # NSIS's own installer leaves PATH alone.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not found:
        sys.exit("The installer is built with NSIS 3, and makensis was not found. On Debian its package is nsis.")
    return found


def build(makensis: str, bundle: Path) -> Path:
    """The installer goes beside the bundle."""
    version = runpy.run_path(str(ROOT / "skyline_desktop" / "__init__.py"))["__version__"]
    installer = bundle.parent / f"skyline-desktop-{version}-windows-setup.exe"
    size = sum(file.stat().st_size for file in bundle.rglob("*") if file.is_file())
    facts = {"VERSION": version, "BUNDLE": bundle, "KIBIBYTES": size // 1024, "OUT": installer}
    defines = [f"-D{name}={value}" for name, value in facts.items()]
    # NSIS reads names in the locale's encoding, and -WX fails on any warning.
    variables = os.environ | {"LC_ALL": "C.UTF-8"}
    if subprocess.call([makensis, "-V2", "-WX", *defines, HERE / "installer.nsi"], env=variables):
        sys.exit("The installer could not be built: NSIS says why above.")
    return installer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", nargs="?", type=Path, help="the folder that holds skyline-desktop.exe")
    bundle, makensis = parser.parse_args().bundle, find_makensis()
    if bundle is None:
        if sys.platform != "win32":
            parser.error("name the folder that `start.py package` made on Windows, or run packaging/wine/check")
        if status := subprocess.call([sys.executable, ROOT / "start.py", "package"]):
            sys.exit(status)
        bundle = ROOT / "dist" / "skyline-desktop"
    if not (bundle / "skyline-desktop.exe").is_file():
        parser.error(f"{bundle} has no skyline-desktop.exe")
    installer = build(makensis, bundle.resolve())
    print(f"{installer}: {installer.stat().st_size / 2**20:.0f} MiB")


if __name__ == "__main__":
    main()
