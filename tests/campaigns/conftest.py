from tests.window.conftest import launch, user

__all__ = ["launch", "user"]
