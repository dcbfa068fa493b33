import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the user's real folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SKYLINE_HOME", str(folder))
    return folder


@pytest.fixture
def library(home):
    """The user's own folder of stat blocks."""
    (home / "library").mkdir(parents=True)
    return home / "library"


@pytest.fixture(scope="session")
def samples():
    """Other people's real files, which are not part of this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("../shared/samples is absent")
    return folder
