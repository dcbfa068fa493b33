"""start.py's decisions. What it would run is recorded, so that nothing is installed."""

import ast
import runpy
import shutil
import site
import subprocess
import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest

from tests.packaging.programs import ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs packages of its own")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy in an empty folder, on a computer that lacks nothing."""
    (tmp_path / "pyproject.toml").write_text("first")
    spec = spec_from_file_location("start", shutil.copy(ROOT / "start.py", tmp_path))
    script = module_from_spec(spec)
    spec.loader.exec_module(script)
    script.ran, script.failing = [], set()
    script.packages = script.VENV / ("Lib/site-packages" if script.WINDOWS else "lib/python3/site-packages")

    def succeeds(*command, quiet=False):
        script.ran.append(" ".join(map(str, command)))
        if script.failing & set(command):
            return False
        if "venv" in command:
            script.PYTHON.parent.mkdir(parents=True)
            script.PYTHON.touch()
        if "--editable" in command:
            (script.packages / "PySide6").mkdir(parents=True, exist_ok=True)
        return True

    script.succeeds, script.loads, script.has_font = succeeds, lambda library: True, lambda letter: True
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return script


def commands_of(start, job):
    start.ran.clear()
    start.set_up(job)
    return "\n".join(start.ran)


def test_only_the_first_start_runs_anything(start):
    assert "--editable ." in commands_of(start, "app")
    assert commands_of(start, "app") == ""


def test_the_test_tools_are_added_to_the_same_environment(start):
    start.set_up("app")
    (only,) = commands_of(start, "test").splitlines()
    assert only.endswith("--editable .[test]")
    assert commands_of(start, "test") == commands_of(start, "app") == ""


@pytest.mark.parametrize(
    "change",
    [
        lambda start: (start.ROOT / "pyproject.toml").write_text("second"),
        lambda start: start.PYTHON.unlink(),
        lambda start: (start.packages / "PySide6").rmdir(),
        lambda start: start.RECORD.unlink(),
        lambda start: setattr(start, "VERSION", "3.99"),
    ],
    ids=["project", "no Python", "lost package", "half made", "other Python"],
)
def test_a_stale_or_broken_environment_is_made_again(start, change):
    start.set_up("app")
    change(start)
    assert "-m venv" in commands_of(start, "app")
    assert commands_of(start, "app") == ""


def test_offline_after_an_update_the_app_keeps_its_last_environment(start, capsys):
    start.set_up("test")
    (start.ROOT / "pyproject.toml").write_text("second")
    start.failing = {"--editable"}
    start.set_up("app")
    assert "last set-up" in capsys.readouterr().err
    assert (start.packages / "PySide6").is_dir()
    with pytest.raises(start.SetUpError, match="online"):
        start.set_up("test")


def test_a_failed_first_set_up_leaves_nothing_behind(start):
    start.failing = {"--editable"}
    assert start.main([]) == 1
    assert not start.VENV.exists()


def as_user(start, monkeypatch, installer, user_id=1000):
    monkeypatch.setattr("os.geteuid", lambda: user_id)
    monkeypatch.setattr("shutil.which", lambda name: name in (installer, "sudo"))
    start.loads = lambda library: library != "libxcb-cursor.so.0" or any("cursor" in line for line in start.ran)


@on_linux
@pytest.mark.parametrize(
    ("installer", "line"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y --no-install-recommends libxcb-cursor0"),
        ("pacman", "sudo pacman -S --needed --noconfirm xcb-util-cursor"),
        ("dnf", "sudo dnf install -y 'libxcb-cursor.so.0()(64bit)'"),
        ("zypper", "sudo zypper --non-interactive install 'libxcb-cursor.so.0()(64bit)'"),
    ],
)
def test_where_sudo_wants_a_password_the_command_is_printed(start, monkeypatch, capsys, installer, line):
    as_user(start, monkeypatch, installer)
    start.failing = {"sudo"}
    assert start.main([]) == 1
    assert f"    {line}\n" in capsys.readouterr().err
    assert start.ran[-1] == "sudo -n true"


@on_linux
@pytest.mark.parametrize(("user_id", "prefix"), [(0, "env"), (1000, "sudo -n env")])
def test_where_allowed_a_library_is_installed_and_only_if_needed(start, monkeypatch, user_id, prefix):
    as_user(start, monkeypatch, "apt-get", user_id)
    assert "apt-get" not in commands_of(start, "test")
    (line,) = (line for line in commands_of(start, "app").splitlines() if "libxcb-cursor0" in line)
    assert line.startswith(prefix)


def test_a_folder_named_outside_ascii_is_found_in_any_code_page(start, monkeypatch):
    start.set_up("app")
    start.ROOT = start.ROOT / "Jörg 機"
    note = start.packages / "_editable_impl_skyline_desktop.pth"
    note.write_text(str(start.ROOT), encoding="utf-8")
    start.install_project("app")
    monkeypatch.setattr(sys, "path", [])
    site.addpackage(start.packages, note.name, set())
    assert (note.read_bytes().isascii(), sys.path) == (True, [str(start.ROOT)])


def test_an_old_python_is_told_so(monkeypatch):
    ast.parse((ROOT / "start.py").read_text(encoding="utf-8"), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        runpy.run_path(str(ROOT / "start.py"))


def test_help_needs_no_set_up(start):
    done = subprocess.run([sys.executable, start.ROOT / "start.py", "--help"], capture_output=True, text=True)
    assert "start.py test" in done.stdout
    assert not start.VENV.exists()
