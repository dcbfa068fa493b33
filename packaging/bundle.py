"""Builds a folder that runs without Python, and its archive, for the system that this runs on."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import app_icons
import descriptions
import PyInstaller.__main__

from skyline_desktop import __version__

HERE = Path(__file__).resolve().parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def build(out: Path, *, trimmed: bool) -> Path:
    # Unpacking the modules would add 25 ms to every start, and the download is compressed anyway.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    with tempfile.TemporaryDirectory() as work:
        places = ["--distpath", str(out), "--workpath", work]
        recipe = [str(HERE / "skyline-desktop.spec"), *([] if trimmed else ["--", "untrimmed"])]
        PyInstaller.__main__.run(["--noconfirm", "--log-level", "WARN", *places, *recipe])
        folder = out / "skyline-desktop"
        if SYSTEM == "macos":
            shutil.rmtree(folder)
            return out / f"{descriptions.NAME}.app"
        shutil.copytree(Path(work, "skyline-desktop", "licences"), folder / "licences")
    shutil.copytree(HERE / SYSTEM, folder, dirs_exist_ok=True)
    if SYSTEM == "linux":
        shutil.copy(app_icons.SOURCE, folder / "desktop" / "skyline-desktop.svg")
    else:
        (folder / "skyline-desktop.ico").write_bytes(app_icons.ico())
    return folder


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def pack(folder: Path) -> Path:
    stem = folder.parent / f"skyline-desktop-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    archive = Path(f"{stem}.tar.gz" if SYSTEM == "linux" else f"{stem}.zip")
    if SYSTEM == "linux":
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_ownerless)
    elif SYSTEM == "macos":
        # Python's zipfile would follow the app's links, which breaks its signature.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(stem), "zip", folder.parent, folder.name)
    return archive


def mebibytes(path: Path) -> int:
    return round(
        sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file() and not each.is_symlink())
        / 2**20
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="start.py package", description=__doc__)
    parser.add_argument("--out", type=Path, default=HERE.parent / "dist", help="where to put them (default: dist)")
    parser.add_argument("--untrimmed", action="store_true", help="keep all that PyInstaller collects, to compare")
    arguments = parser.parse_args()
    folder = build(arguments.out.resolve(), trimmed=not arguments.untrimmed)
    for made in (folder, pack(folder)):
        print(f"{made}: {mebibytes(made)} MiB")


if __name__ == "__main__":
    main()
