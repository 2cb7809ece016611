"""What a command's --data names."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.cli.reading import check_delay

if TYPE_CHECKING:
    from auditor.store import Store
    from auditor.workspace import Workspace


@contextmanager
def store_in(data: Path | None) -> Iterator["Store"]:
    from auditor.settings import data_folder, load_settings
    from auditor.store import open_store

    folder = data_folder(data)
    with open_store(folder, load_settings(folder).database) as store:
        yield store


def workspace_in(data: Path | None, delay: float | None = None) -> AbstractContextManager["Workspace"]:
    from auditor.settings import data_folder
    from auditor.workspace import open_workspace

    check_delay(delay)
    return open_workspace(data_folder(data), delay)
