import pytest

from auditor.demo.forum import Forum


@pytest.fixture
def other_forum():
    with Forum() as running:
        yield running


@pytest.fixture
def pauses(monkeypatch):
    """Every pause that was asked for; none is really taken."""
    asked = []
    monkeypatch.setattr("time.sleep", asked.append)
    return asked
