"""Which program wrote a report."""

from functools import cache
from importlib import metadata


@cache
def version() -> str:
    return metadata.version("thread-auditor")


def product() -> str:
    return f"Thread auditor {version()}"
