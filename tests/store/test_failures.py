import random
import socket
import sys
from pathlib import Path

import pytest
from sqlalchemy import event

from auditor.errors import StoreError
from auditor.store import open_store, postgres, sqlite
from tests.store.samples import THREAD, Place, add, capture


def refusal(data: Path, url: str | None = None) -> str:
    with pytest.raises(StoreError) as refused, open_store(data, url):
        pass
    assert "\n" not in str(refused.value)
    return str(refused.value)


def test_a_locked_database_says_so_and_can_still_be_read(place: Place, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(postgres, "WAIT_SECONDS", 0.05)
    with open_store(*place) as holder, holder.database.transaction(writing=True), open_store(*place) as store:
        with pytest.raises(StoreError, match="Another program has locked"):
            add(store, capture())
        assert store.threads() == []


def test_a_full_disk_says_so_and_keeps_what_was_there(tmp_path: Path) -> None:
    with open_store(tmp_path) as store:
        add(store, capture())
        event.listen(store.database.engine, "connect", lambda raw, _: raw.execute("PRAGMA max_page_count = 30"))
        with pytest.raises(StoreError, match=r"is full\. Free some space"):
            add(store, capture("HP 1", random.Random(1).randbytes(200_000)))
        assert len(store.copies(THREAD.key)) == 1


def test_a_damaged_file_is_named_and_left_alone(tmp_path: Path) -> None:
    (tmp_path / "auditor.db").write_bytes(b"not a database" * 100)
    assert "auditor.db is damaged" in refusal(tmp_path)
    assert (tmp_path / "auditor.db").read_bytes() == b"not a database" * 100


def test_a_file_in_place_of_the_folder_points_to_the_option(tmp_path: Path) -> None:
    (tmp_path / "data").touch()
    assert "--data" in refusal(tmp_path / "data")


def test_the_file_is_private_and_logs_ahead(tmp_path: Path) -> None:
    with open_store(tmp_path) as store, store.database.transaction(writing=False) as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    assert sys.platform == "win32" or (tmp_path / "auditor.db").stat().st_mode & 0o077 == 0


def test_a_forgotten_thread_leaves_no_bytes_in_the_files(tmp_path: Path) -> None:
    page = random.Random(1).randbytes(20_000)  # does not compress, so it can be looked for

    def traces() -> list[bool]:
        held = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        return [trace in held for trace in (page[9000:9016], THREAD.title.encode())]

    with open_store(tmp_path) as store:
        add(store, capture(page=page))
        assert traces() == [True, True]
        store.forget(store.threads()[0])
        assert traces() == [False, False]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://staff:hunter2@127.0.0.1:{port}/fights",
        "postgres://staff@127.0.0.1:{port}/fights?password=hunter2",
        "postgresql://staff:a@hunter2@127.0.0.1:{port}/fights",
        "postgresql://staff:hunter2/fights",
        "mysql://staff:hunter2@127.0.0.1:{port}/fights",
        "hunter2",
    ],
)
def test_no_message_holds_the_password(tmp_path: Path, url: str) -> None:
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        message = refusal(tmp_path, url.format(port=unanswered.getsockname()[1]))
    assert "'database' setting" in message
    assert "hunter2" not in message


def test_a_missing_driver_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "psycopg[binary]" in refusal(tmp_path, "postgresql://127.0.0.1/fights")
