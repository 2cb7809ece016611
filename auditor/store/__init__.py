"""Every copy of every audited thread, on SQLite or Postgres."""

from auditor.store.records import Neighbour, StoredCopy, StoredThread
from auditor.store.store import Store, open_store

__all__ = ["Neighbour", "Store", "StoredCopy", "StoredThread", "open_store"]
