"""Runs the two commands as a shell does. SKYLINE_PROGRAMS names their folder, to try a wheel or a bundle."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def program(name):
    folder = os.environ.get("SKYLINE_PROGRAMS") or sysconfig.get_path("scripts")
    found = shutil.which(name, path=folder)
    assert found, f"{name} is not in {folder}"
    return os.path.abspath(found)  # noqa: PTH100 (a link is to be run as a link)


def skyline(*words, cwd, status=0, **variables):
    done = subprocess.run(
        [program("skyline"), *map(str, words)],
        cwd=cwd,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    assert done.returncode == status, f"skyline {' '.join(map(str, words))}\n{done.stderr or done.stdout}"
    return done
