import pytest


@pytest.fixture(autouse=True)
def own_folders(data):
    """Also for the tests that run a command in another process."""
