import pytest

from auditor.demo.forum import Forum
from auditor.workspace import open_workspace
from tests.store.conftest import place, postgres_url  # noqa: F401


@pytest.fixture
def shared(place):  # noqa: F811
    """A workspace on each kind of database."""
    place.data.mkdir()
    (place.data / "auditor.toml").write_text(f'database = "{place.url}"\n' if place.url else "")
    with open_workspace(place.data, delay=0) as opened:
        yield opened


@pytest.fixture
def workspace(tmp_path):
    with open_workspace(tmp_path / "data", delay=0) as opened:
        yield opened


@pytest.fixture
def forum():
    with Forum() as running:
        yield running
