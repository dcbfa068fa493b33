from tests.window.conftest import launch, user  # noqa: F401
