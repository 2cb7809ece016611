import pytest

from auditor.store import open_store
from auditor.workspace import Workspace
from tests.digests.nights import Nights
from tests.store.conftest import place, postgres_url

__all__ = ["nights", "nights_anywhere", "place", "postgres_url"]


@pytest.fixture
def nights(tmp_path):
    with open_store(tmp_path / "data") as store:
        yield Nights(Workspace(tmp_path / "data", store, None))


@pytest.fixture
def nights_anywhere(place):
    with open_store(*place) as store:
        yield Nights(Workspace(place.data, store, place.url))
