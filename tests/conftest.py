"""The fixtures that several folders use."""

import os
import uuid
from typing import NamedTuple

import psycopg
import pytest

from auditor.cli import main
from auditor.demo.forum import Forum
from auditor.store import open_store
from auditor.workspace import Workspace, open_workspace
from tests.digests.nights import Nights
from tests.store.samples import Place


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def refusal(self):
        """The one line of a run that gave no report."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The test sees no real data folder, and does not write into the checkout."""
    folder = tmp_path / "data"
    folder.mkdir(exist_ok=True)
    monkeypatch.setenv("AUDITOR_DATA", str(folder))
    monkeypatch.delenv("AUDITOR_DEBUG", raising=False)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def auditor(data, capsys):
    """Runs a command in this process."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def forum():
    with Forum() as running:
        yield running


@pytest.fixture
def postgres_url():
    """A schema of its own on the server that AUDITOR_TEST_POSTGRES names."""
    server = os.environ.get("AUDITOR_TEST_POSTGRES")
    if not server:
        if os.environ.get("CI") == "true":
            pytest.fail("CI must set AUDITOR_TEST_POSTGRES to the URL of a Postgres server.")
        pytest.skip("AUDITOR_TEST_POSTGRES is not set.")
    schema = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{server}{'&' if '?' in server else '?'}options=-csearch_path%3D{schema}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    return Place(tmp_path / "data", request.getfixturevalue("postgres_url") if request.param == "postgres" else None)


@pytest.fixture
def workspace(tmp_path):
    with open_workspace(tmp_path / "data", delay=0) as opened:
        yield opened


@pytest.fixture
def shared(place):
    """A workspace on each kind of database."""
    place.data.mkdir(exist_ok=True)
    (place.data / "auditor.toml").write_text(f'database = "{place.url}"\n' if place.url else "")
    with open_workspace(place.data, delay=0) as opened:
        yield opened


@pytest.fixture
def nights(workspace):
    return Nights(workspace)


@pytest.fixture
def nights_anywhere(place):
    with open_store(*place) as store:
        yield Nights(Workspace(place.data, store, place.url))
