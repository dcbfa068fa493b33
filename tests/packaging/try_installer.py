"""Installs dist/*-setup.exe for this Windows user, uses the app, upgrades it and uninstalls it, in this order.

It replaces any copy that is installed and writes to the real data folder, so it is not among the everyday tests.
packaging/wine/check runs it in a Windows of its own.
"""

import ctypes
import json
import os
import shutil
import subprocess
import time
import winreg
from contextlib import contextmanager, suppress
from ctypes import wintypes
from pathlib import Path

import pytest

from skyline_desktop import __version__
from skyline_desktop.bundled import RESOURCES, bundled_path
from tests.packaging.programs import ROOT, skyline
from tests.packaging.test_programs import FIGHT, saved_scrapper

INSTALLER = ROOT / "dist" / f"skyline-desktop-{__version__}-windows-setup.exe"
INSTALLED = Path(os.environ["LOCALAPPDATA"], "Programs", "Skyline Desktop")
APP = INSTALLED / "skyline-desktop.exe"
DATA = Path(os.environ["LOCALAPPDATA"], "skyline-desktop")
KEPT = DATA / "library" / "kept.machine.json"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Skyline Desktop.lnk")
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\SkylineDesktop"
USER32, KERNEL32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
WM_CLOSE, WM_KEYDOWN, WM_KEYUP, VK_RETURN = 0x10, 0x100, 0x101, 0x0D


@pytest.fixture(autouse=True)
def as_a_user(monkeypatch, home):
    """With nothing of the Python that built it at hand, and real windows."""
    monkeypatch.setenv("SKYLINE_PROGRAMS", str(INSTALLED))
    monkeypatch.setenv("PATH", str(Path(os.environ["SYSTEMROOT"], "system32")))
    for name in ("QT_QPA_PLATFORM", "QT_QPA_FONTDIR"):
        monkeypatch.delenv(name, raising=False)
    yield
    log = home / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")


def eventually(look):
    deadline = time.monotonic() + 120
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return seen


def registered(key, name=""):
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
        return winreg.QueryValueEx(opened, name)[0]


def double_click(file):
    """Runs the command that is registered for it. Wine's own shell does not look among one user's file types."""
    kind = registered(rf"Software\Classes\{file.suffix}")
    command = registered(rf"Software\Classes\{kind}\shell\open\command")
    return subprocess.Popen(command.replace("%1", str(file)))


def windows_titled(start):
    found = []

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def look(window, _):
        title = ctypes.create_unicode_buffer(200)
        USER32.GetWindowTextW(window, title, len(title))
        if USER32.IsWindowVisible(window) and title.value.startswith(start):
            found.append(window)
        return True

    USER32.EnumWindows(look, 0)
    return found


def press(window, *keys):
    for key in keys:
        USER32.PostMessageW(window, WM_KEYDOWN, key, 1)
        USER32.PostMessageW(window, WM_KEYUP, key, wintypes.LPARAM(0xC0000001))
        time.sleep(0.3)


def app_processes():
    listed = subprocess.check_output(["tasklist", "/fo", "csv", "/nh"], text=True, errors="replace")
    return [int(line.split('","')[1]) for line in listed.splitlines() if line.startswith(f'"{APP.name}"')]


def has_loaded(process_id, library):
    process = KERNEL32.OpenProcess(0x0410, False, process_id)
    modules, name = (wintypes.HMODULE * 1024)(), ctypes.create_unicode_buffer(260)
    assert KERNEL32.K32EnumProcessModules(process, modules, ctypes.sizeof(modules), ctypes.byref(wintypes.DWORD()))
    names = set()
    for module in filter(None, modules):
        KERNEL32.K32GetModuleBaseNameW(process, wintypes.HMODULE(module), name, len(name))
        names.add(name.value.lower())
    KERNEL32.CloseHandle(process)
    return library.lower() in names


@contextmanager
def running_app():
    with subprocess.Popen([APP]) as app:
        try:
            yield app
        finally:
            app.kill()


def test_it_installs():
    KEPT.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(bundled_path("watcher"), KEPT)
    subprocess.run([INSTALLER, "/S"], check=True)
    assert SHORTCUT.exists()
    assert registered(LISTING, "DisplayVersion") == __version__
    assert registered(r"Software\Classes\.json\OpenWithProgids", "SkylineDesktop.File") == ""
    assert __version__ in skyline("--version", cwd=ROOT).stdout


def test_libraries_come_with_their_licences():
    texts = [path for path in (INSTALLED / "licences").rglob("*") if path.is_file()]
    for library, holder in (("libcrypto*", "openssl"), ("*ffi*.dll", "libffi")):
        if any(INSTALLED.rglob(library)):
            assert any(
                holder in f"{path.name} {path.read_text('latin-1')}".lower() for path in texts if path.suffix == ".txt"
            )


def test_the_file_type_opens_a_fight_and_a_second_file_joins_its_window(tmp_path):
    (tmp_path / "fight.json").write_text(json.dumps(FIGHT))
    skyline("run", "fight.json", "--save", "ford.encounter", cwd=tmp_path)
    before = saved_scrapper(tmp_path)["hp"]
    app = double_click(tmp_path / "ford.encounter")
    (window,) = eventually(lambda: windows_titled(FIGHT["title"]))
    try:
        USER32.SetForegroundWindow(window)
        time.sleep(2)
        press(window, ord("3"), VK_RETURN)
        eventually(lambda: saved_scrapper(tmp_path)["hp"] == before - 3)
        subprocess.run([APP, shutil.copy(KEPT, tmp_path / "Jörg.machine.json")], check=True, timeout=60)
        assert eventually(lambda: windows_titled("Watcher")) == [window]
    finally:
        USER32.PostMessageW(window, WM_CLOSE, 0, 0)
    assert app.wait(60) == 0
    eventually(lambda: not app_processes())


def test_a_sheet_is_drawn(tmp_path):
    skyline("convert", "scrapper", "--to", "pdf", "-o", "sheet.pdf", cwd=tmp_path)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


def test_a_fight_is_simulated(tmp_path):
    fight = min((RESOURCES / "encounters").glob("*.json"))
    result = json.loads(skyline("simulate", fight, "--trials", 20, "--json", cwd=tmp_path).stdout)
    assert 0 <= result["party_wins"]["value"] <= 1
    assert result["rounds"]["value"] > 0


def test_workers_check_a_large_library_without_qt_and_die_with_the_app(home):
    (home / "library").mkdir(parents=True)
    for number in range(600):
        shutil.copy(KEPT, home / "library" / f"{number}.machine.json")
    assert json.loads(skyline("validate", "library", "--json", cwd=home).stdout)["blocks"] == 600
    (home / "settings.json").write_text('{"front_tab": 0}')
    with running_app() as app:
        eventually((home / "cache" / "library-index.json").exists)
        workers = set(app_processes()) - {app.pid}
        assert workers
        assert has_loaded(app.pid, "Qt6Core.dll")
        assert not any(has_loaded(worker, "Qt6Core.dll") for worker in workers)
    eventually(lambda: not app_processes())


def test_an_upgrade_waits_for_the_app_and_leaves_nothing_old():
    old = INSTALLED / "_internal" / "from-an-earlier-version.dll"
    old.touch()
    with running_app():
        eventually(lambda: windows_titled("Encounters"))
        assert subprocess.run([INSTALLER, "/S"]).returncode != 0
        assert old.exists()
    eventually(lambda: not app_processes())
    subprocess.run([INSTALLER, "/S"], check=True)
    assert not old.exists()
    assert __version__ in skyline("--version", cwd=ROOT).stdout


def test_it_uninstalls_and_keeps_the_users_files():
    subprocess.run(registered(LISTING, "QuietUninstallString"), check=True)
    # The uninstaller hands over to a copy of itself, and returns at once.
    eventually(lambda: not INSTALLED.exists())
    assert not SHORTCUT.exists()
    assert registered(LISTING, "DisplayName") is None
    assert registered(r"Software\Classes\.encounter") is None
    assert registered(r"Software\Classes\.json\OpenWithProgids", "SkylineDesktop.File") is None
    assert KEPT.read_bytes() == bundled_path("watcher").read_bytes()
