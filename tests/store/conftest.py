import os
import uuid
from collections.abc import Iterator
from pathlib import Path

import psycopg
import pytest

from tests.store.samples import Place


@pytest.fixture
def postgres_url() -> Iterator[str]:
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
def place(request: pytest.FixtureRequest, tmp_path: Path) -> Place:
    return Place(tmp_path / "data", request.getfixturevalue("postgres_url") if request.param == "postgres" else None)
