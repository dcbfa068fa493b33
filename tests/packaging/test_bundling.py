"""The parts of packaging/ that need no PyInstaller. test_programs.py tries the bundle itself."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from tests.packaging.programs import ROOT


def module(name):
    """By its path: `packaging` is also the name of a library."""
    return runpy.run_path(str(ROOT / "packaging" / f"{name}.py"))


@pytest.mark.parametrize(("kind", "smallest", "largest"), [("ico", 16, 256), ("icns", 32, 1024)])
def test_the_icons_can_be_read_at_each_size(qapp, kind, smallest, largest):
    buffer = QBuffer()
    buffer.setData(QByteArray(module("app_icons")[kind]()))
    reader = QImageReader(buffer, kind.encode())
    images = [reader.read() for number in range(reader.imageCount()) if reader.jumpToImage(number)]
    widths = sorted(image.width() for image in images)
    assert (widths[0], widths[-1]) == (smallest, largest)
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)


def test_trimming_drops_a_library_with_the_last_plugin_that_needs_it():
    links = {
        "PySide6/QtGui.abi3.so": ["Qt6Gui"],
        "PySide6/Qt/lib/Qt6Gui": ["Qt6Core"],
        "PySide6/Qt/lib/Qt6Core": [],
        "PySide6/Qt/plugins/imageformats/libqsvg.so": ["Qt6Svg"],
        "PySide6/Qt/lib/Qt6Svg": ["Qt6Core"],
    }
    unused = {
        "PySide6/Qt/plugins/tls/libqopensslbackend.so": ["Qt6Network"],
        "PySide6/Qt/lib/Qt6Network": ["Qt6Core"],
    }
    entries = [(name, name, "EXTENSION" if "abi3" in name else "BINARY") for name in links | unused]
    entries += [("Qt6Network", "PySide6/Qt/lib/Qt6Network", "SYMLINK"), ("PySide6/Qt/translations/de.qm", "", "DATA")]
    assert [entry[0] for entry in module("trimming")["trim"](entries, (links | unused).get)] == list(links)


def test_a_conda_pythons_libraries_get_their_licences(tmp_path, monkeypatch):
    prefix, cached = tmp_path / "conda", tmp_path / "cache" / "info" / "licenses"
    (prefix / "conda-meta").mkdir(parents=True)
    cached.mkdir(parents=True)
    (prefix / "LICENSE_PYTHON.txt").write_text("Python's")
    (cached / "LICENSE").write_text("OpenSSL's")
    record = {
        "name": "openssl",
        "version": "3",
        "files": ["libcrypto.dll"],
        "extracted_package_dir": str(cached.parents[1]),
    }
    (prefix / "conda-meta" / "openssl.json").write_text(json.dumps(record))
    gather = module("licence_texts")["gather"]
    monkeypatch.setattr("importlib.metadata.distributions", list)
    monkeypatch.setattr("sys.base_prefix", str(prefix))
    monkeypatch.setattr("sysconfig.get_path", lambda name: prefix)

    gather([str(prefix / "libcrypto.dll")], tmp_path / "first")
    assert (tmp_path / "first" / "Python.txt").read_text() == "Python's"
    assert (tmp_path / "first" / "system" / "openssl-3.txt").read_text() == "OpenSSL's"
    shutil.rmtree(cached.parent)
    with pytest.raises(SystemExit, match="openssl is in the bundle"):
        gather([str(prefix / "libcrypto.dll")], tmp_path / "second")


def test_the_about_box_names_every_library():
    def needed(requirements):
        for requirement in map(Requirement, requirements):
            if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                yield requirement.name.lower().replace("_", "-")
                yield from needed(metadata.requires(requirement.name) or ())

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    notices = (ROOT / "resources" / "NOTICES.md").read_text(encoding="utf-8").lower()
    assert {name for name in needed(project["dependencies"]) if name not in notices} == set()


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_desktop_entry_is_installed_and_removed(tmp_path):
    folder = shutil.copytree(ROOT / "packaging" / "linux", tmp_path / "My $games")
    for name in ("skyline", "skyline-desktop", "desktop/skyline-desktop.svg"):
        (folder / name).touch()
    user = tmp_path / "user"
    theirs = user / ".local/bin/skyline"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("another program")
    variables = {"HOME": str(user), "PATH": os.environ["PATH"]}

    subprocess.run(["sh", folder / "install.sh"], env=variables, check=True)
    entry = user / ".local/share/applications/skyline-desktop.desktop"
    assert f'Exec="{tmp_path}/My \\\\$games/skyline-desktop" %F' in entry.read_text().splitlines()
    assert (user / ".local/bin/skyline-desktop").resolve() == folder / "skyline-desktop"

    subprocess.run(["sh", folder / "install.sh", "--remove"], env=variables, check=True)
    assert list(user.rglob("skyline-desktop*")) == []
    assert theirs.read_text() == "another program"
