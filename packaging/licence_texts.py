"""Gathers the licence of everything that really went into the bundle."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from skyline_desktop.bundled import RESOURCES

_HERE = Path(__file__).resolve().parent
_LICENCE_NAME = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
# Their wheels hold no licence text, so ours is in the folder `licences`.
_QT = ("pyside6-essentials", "shiboken6")


def gather(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were bundled, where they lie on this computer."""
    left = {Path(source).resolve() for source in sources if Path(source).is_absolute()}
    shutil.copytree(_HERE / "licences", folder)
    shutil.copy(_HERE.parent / "LICENSE", folder / "Skyline-Desktop.txt")
    shutil.copy(RESOURCES / "LICENSE.md", folder / "Game-figures.md")
    shutil.copy(RESOURCES / "NOTICES.md", folder / "README.md")
    shutil.copy(_pythons_text(), folder / "Python.txt")
    for distribution in metadata.distributions():
        files = {Path(file.locate()).resolve(): file for file in distribution.files or ()}
        name = distribution.name.lower().replace("_", "-")
        is_bundled = not left.isdisjoint(files)
        left.difference_update(files)
        if not is_bundled or name in (*_QT, "skyline-desktop"):
            continue
        texts = [
            path for path, file in files.items() if ".dist-info" in file.parts[0] and _LICENCE_NAME.match(file.name)
        ]
        if not texts:
            sys.exit(f"{name} is in the bundle, but has no licence text to go with it.")
        _write(folder / f"{name}-{distribution.version}.txt", texts)
    left -= _gather_from_conda(left, folder)
    if sys.platform == "linux":
        for library in sorted(path for path in left if ".so" in path.name and "python" not in str(path)):
            if texts := _system_texts(library):
                _write(folder / "system" / f"{library.name.partition('.so')[0]}.txt", texts)
            else:
                print(f"No licence text was found for {library}. Add it before passing the bundle on.", file=sys.stderr)


def _pythons_text() -> Path:
    """python.org's also covers the libraries that come with it on Windows. conda's has a name of its own."""
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    conda = folder / "LICENSE_PYTHON.txt"
    return conda if conda.exists() else folder / "LICENSE.txt"


def _gather_from_conda(bundled: set[Path], folder: Path) -> set[Path]:
    """A conda Python's libraries, such as OpenSSL, are packages of their own. Gives the files that it accounts for."""
    prefix, found = Path(sys.base_prefix), set[Path]()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        files = bundled.intersection((prefix / name).resolve() for name in package["files"])
        found |= files
        if not files or package["name"] == "python":
            continue
        name, cached = package["name"], Path(package["extracted_package_dir"], "info")
        if not cached.is_dir():
            sys.exit(f"{name} is in the bundle, but its licence is gone from conda's cache. Install it again.")
        target = folder / "system" / f"{name}-{package['version']}.txt"
        texts = sorted(path for path in cached.glob("licenses/**/*") if path.is_file())
        _write(target, texts)
        if not texts:
            # Such as SQLite, which is in the public domain.
            target.write_text(f"Its package names its licence as {package['license']}, and has no text of it.\n")
    return found


def _write(target: Path, texts: list[Path]) -> None:
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(b"\n\n".join(text.read_bytes() for text in texts))


def _system_texts(library: Path) -> list[Path]:
    def ask(*command: str) -> list[str]:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()

    if shutil.which("dpkg-query"):
        # By its last folders only: dpkg may know /usr/lib as /lib.
        owners = ask("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
        texts = [Path("/usr/share/doc", owner.partition(":")[0], "copyright") for owner in owners[:1]]
        # Debian names the common licences instead of repeating them.
        named = b"".join(text.read_bytes() for text in texts if text.is_file()).decode(errors="replace")
        texts += map(Path, sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", named))))
    elif shutil.which("rpm"):
        texts = list(map(Path, ask("rpm", "--query", "--licensefiles", "--file", str(library))))
    else:
        texts = []
    return [text for text in texts if text.is_file()]
