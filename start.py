#!/usr/bin/env python3
"""Sets Skyline Desktop up in .venv, the first time, and runs it from this folder.

python3 start.py [FILE...]          opens the app
python3 start.py test [OPTION...]   runs the tests; the options go to pytest
python3 start.py package            builds a folder that runs without Python, and its archive, in dist/
"""

# An old Python has to parse this file to say that it is too old: no := and no match.
# What only the set-up needs is imported there, so that later starts don't wait for it.
import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Skyline Desktop needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
        "Get a newer one from your package manager or https://www.python.org/downloads/, and run start.py with it."
    )

from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
# One fact a line: what the environment was made for, what it holds, and what has been checked.
RECORD = VENV / "set-up.txt"
WINDOWS = sys.platform == "win32"
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PACKAGES = "Lib/site-packages" if WINDOWS else "lib/python*/site-packages"
# Not sys.executable: this script may be running in the very environment that it has to replace.
BASE_PYTHON = sys._base_executable  # type: ignore[attr-defined]

# What Qt needs from Linux, with its package on Debian and on Arch. dnf and zypper find a package by its library.
FOR_DRAWING = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
FOR_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
# For apt-get, pacman, dnf and zypper.
OTHER_NEEDS = {
    "a font": ("fonts-dejavu-core", "ttf-dejavu", "dejavu-sans-fonts", "dejavu-fonts"),
    "a Japanese font": ("fonts-droid-fallback", "ttf-droid", "google-droid-sans-fonts", "google-droid-fonts"),
    "pip": (f"python{VERSION}-venv", "python-pip", "python3-pip", "python3-pip"),
    "binutils": ("binutils",) * 4,
    "libpython": (f"libpython{VERSION}", "python", "python3-libs", f"libpython{VERSION.replace('.', '_')}-1_0"),
}
INSTALLERS = {
    "apt-get": ["apt-get update", "apt-get install -y --no-install-recommends"],
    "pacman": ["pacman -S --needed --noconfirm"],
    "dnf": ["dnf install -y"],
    "zypper": ["zypper --non-interactive install"],
}


class SetUpError(Exception):
    """Says what could not be set up, and what to do about it."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    import subprocess

    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=ROOT) == 0
    except OSError:
        return False


def loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font(letter: str) -> bool:
    """Without one Qt draws the letter as a box, and says nothing."""
    import ctypes

    if not loads("libfontconfig.so.1"):
        return False
    fontconfig = ctypes.CDLL("libfontconfig.so.1")
    # To see a font that has just been installed.
    fontconfig.FcInitReinitialize()
    # A list of fonts begins with its length. The pattern is only handed on.
    fontconfig.FcFontList.restype = fontconfig.FcNameParse.restype = ctypes.POINTER(ctypes.c_int)
    fonts = fontconfig.FcFontList(None, fontconfig.FcNameParse(b":charset=%x" % ord(letter)), None)
    return bool(fonts and fonts[0])


def linux_lacks(job: str, *, x11: bool) -> list[str]:
    import shutil
    import sysconfig

    needs = [library for library in (FOR_DRAWING | FOR_X11 if x11 else FOR_DRAWING) if not loads(library)]
    if not has_font("A"):
        needs.append("a font")
    # The tests print a title in Japanese to a PDF.
    if job == "test" and not has_font("機"):
        needs.append("a Japanese font")
    packaging = job == "package"
    if packaging and not (shutil.which("objdump") and shutil.which("strip")):
        needs.append("binutils")
    # PyInstaller ships Python's shared library, which Debian packs apart from Python.
    library = Path(sysconfig.get_config_var("LIBDIR"), sysconfig.get_config_var("INSTSONAME"))
    if packaging and sys.base_prefix == "/usr" and not library.exists() and not loads(library.name):
        needs.append("libpython")
    return needs


def package_for(need: str, installer: str) -> str:
    names = (FOR_DRAWING | FOR_X11 | OTHER_NEEDS)[need]
    position = list(INSTALLERS).index(installer)
    return names[position] if position < len(names) else f"{need}()(64bit)"


def install_from_system(needs: list[str]) -> None:
    """Installs them where that takes no password. Otherwise the error gives the command."""
    import shlex
    import shutil

    installer = next(filter(shutil.which, INSTALLERS), None) if sys.platform == "linux" else None
    if installer is None:
        raise SetUpError(f"Skyline Desktop needs {', '.join(needs)}. Install what this computer lacks, and try again.")
    kinds = dict.fromkeys(need if need in OTHER_NEEDS else "libraries for Qt" for need in needs)
    lacks = f"Skyline Desktop needs what this computer lacks: {', '.join(kinds)}."
    commands = [line.split() for line in INSTALLERS[installer]]
    commands[-1] += dict.fromkeys(package_for(need, installer) for need in needs)
    is_root = os.geteuid() == 0
    if is_root or succeeds("sudo", "-n", "true", quiet=True):
        say(f"{lacks} Installing with {installer}.")
        prefix = [*([] if is_root else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        # One dead source fails `apt-get update` and does no harm, so only the last command counts.
        if [succeeds(*prefix, *command) for command in commands][-1]:
            return
    sudo = ["sudo"] if not is_root and shutil.which("sudo") else []
    line = " && ".join(shlex.join([*sudo, *command]) for command in commands)
    raise SetUpError(f"{lacks}\nRun this{'' if sudo else ' as root'}, then start again:\n\n    {line}\n")


def pip_is_at_hand() -> bool:
    return any(succeeds(BASE_PYTHON, "-m", module, "--version", quiet=True) for module in ("ensurepip", "pip"))


def check_system(job: str, *, x11: bool, pip: bool) -> None:
    """Asks for everything at once, so that someone who has to type the command types one."""

    def needs() -> list[str]:
        found = linux_lacks(job, x11=x11) if sys.platform == "linux" else []
        return [*found, "pip"] if pip and not pip_is_at_hand() else found

    missing = needs()
    if missing:
        install_from_system(missing)
        missing = needs()
    if missing:
        raise SetUpError(f"Even after installing, this computer lacks {', '.join(missing)}.")


def made_for() -> set[str]:
    from zlib import crc32

    return {f"folder {ROOT}", f"python {VERSION}", f"project {crc32((ROOT / 'pyproject.toml').read_bytes())}"}


def contents() -> set[str]:
    folders = VENV.glob(PACKAGES)
    names = (entry.name for folder in folders for entry in folder.iterdir())
    return {f"holds {name}" for name in names if not name.endswith((".dist-info", "__pycache__"))}


def recorded() -> set[str]:
    """Nothing if the environment is absent, was left half made, or has lost its Python or a package."""
    try:
        facts = set(RECORD.read_text(encoding="utf-8", errors="surrogateescape").splitlines())
    except OSError:
        return set()
    lost = {fact for fact in facts if fact.startswith("holds ")} - contents()
    return facts if PYTHON.exists() and not lost else set()


def record(facts: set[str]) -> None:
    RECORD.write_text("\n".join(sorted(facts)), encoding="utf-8", errors="surrogateescape")


def install_project(extra: str) -> None:
    wanted = "." if extra == "app" else f".[{extra}]"
    say(f"Installing what Skyline Desktop needs into {VENV}. This takes a minute, and the network, once.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", wanted):
        raise SetUpError("The libraries could not be installed: pip says why above. Is this computer online?")
    # pip notes this folder in UTF-8, which Python before 3.13 reads in the system's code page. ASCII is safe in both.
    if not str(ROOT).isascii():
        for note in VENV.glob(f"{PACKAGES}/*skyline_desktop.pth"):
            note.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def make_environment(extra: str) -> None:
    """The old one is put back if the new one fails, as it does offline."""
    import shutil

    old = VENV.with_name(".venv.old")
    shutil.rmtree(old, ignore_errors=True)
    if VENV.exists():
        VENV.rename(old)
    try:
        made = succeeds(BASE_PYTHON, "-m", "venv", VENV, quiet=True) or (
            # Debian's Python comes without ensurepip, but a pip from elsewhere does as well.
            succeeds(BASE_PYTHON, "-m", "venv", "--clear", "--without-pip", VENV)
            and succeeds(BASE_PYTHON, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
        )
        if not made:
            raise SetUpError(f"{VENV} could not be made: Python says why above.")
        install_project(extra)
    except BaseException:
        shutil.rmtree(VENV, ignore_errors=True)
        if old.exists():
            old.rename(VENV)
        raise
    shutil.rmtree(old, ignore_errors=True)


def set_up(job: str) -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = job == "package" or (job == "app" and platform.startswith("xcb"))
    checked, installed = f"checked for {job}{' on X11' if x11 else ''}", f"installed for {job}"
    facts, purpose = recorded(), made_for()
    if purpose | {checked, installed} <= facts:
        return
    if not os.access(ROOT, os.W_OK):
        raise SetUpError(f"{ROOT} can't be written to. Copy it to a folder of your own, and start it there.")
    stale = not purpose <= facts
    check_system(job, x11=x11, pip=stale)
    if stale:
        try:
            make_environment(job)
        except SetUpError as error:
            if job != "app" or not {f"folder {ROOT}", installed} <= facts:
                raise
            say(f"{error}\nStarting with the libraries of the last set-up.")
            return
        facts = purpose
    elif installed not in facts:
        install_project(job)
    record(facts | contents() | {checked, installed, "installed for app"})


def arguments_for(job: str, words: list[str]) -> list[str]:
    if job == "package":
        return [str(ROOT / "packaging" / "bundle.py"), *words]
    if job == "test":
        os.chdir(ROOT)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        if WINDOWS:
            # There the offscreen platform finds no font by itself.
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
        return ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *words]
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not has_screen and "--version" not in words:
        raise SetUpError(
            "Skyline Desktop is set up, but there is no screen for its window: DISPLAY and WAYLAND_DISPLAY are unset.\n"
            f"{PYTHON.with_name('skyline')} works without one."
        )
    # -P: no file in the current folder is taken for a module.
    return ["-P", "-m", "skyline_desktop", *words]


def main(words: list[str]) -> int:
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    job = words.pop(0) if words[:1] in (["test"], ["package"]) else "app"
    try:
        set_up(job)
        command = [str(PYTHON), *arguments_for(job, words)]
        if not WINDOWS:
            os.execv(PYTHON, command)
        # Windows has no true exec: the console would return at once, and the exit status be lost.
        import subprocess

        return subprocess.call(command)
    except (SetUpError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
