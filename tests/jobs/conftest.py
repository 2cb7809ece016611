from tests.scanning.conftest import place, postgres_url, shared  # noqa: F401
