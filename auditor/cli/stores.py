"""The store that a command's --data names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.store import Store


@contextmanager
def store_in(data: Path | None) -> Iterator["Store"]:
    from auditor.settings import data_folder, load_settings
    from auditor.store import open_store

    folder = data_folder(data)
    with open_store(folder, load_settings(folder).database) as store:
        yield store
