"""Real processes, killed and racing."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from auditor.store import open_store
from tests.store.samples import THREAD, Place, add, capture

PRELUDE = """
import os, sys
from pathlib import Path
from auditor.store import open_store
from tests.store.samples import add, capture
place = Path(sys.argv[1]), sys.argv[2] or None

def wait():
    print("ready", flush=True)
    sys.stdin.readline()
"""
# The page is larger than SQLite's cache, so part of the copy is on disk by the time of the kill.
STALLS_BEFORE_COMMIT = """
from sqlalchemy import event
with open_store(*place) as store:
    assert "alembic" not in sys.modules, "an up-to-date database needs no Alembic"
    event.listen(store.database.engine, "commit", lambda connection: wait())
    add(store, capture("HP 1", os.urandom(3_000_000)))
"""
RACES = """
import alembic.command
wait()
with open_store(*place) as store:
    for number in range(5):
        add(store, capture(f"{os.getpid()} {number}"))
"""


def start(script: str, place: Place) -> "subprocess.Popen[str]":
    command = [sys.executable, "-c", PRELUDE + script, str(place.data), place.url or ""]
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def is_ready(process: "subprocess.Popen[str]") -> bool:
    return process.stdout is not None and process.stdout.readline() == "ready\n"


def test_a_kill_while_storing_leaves_no_part_of_the_copy(place: Place) -> None:
    with open_store(*place) as store:
        add(store, capture())
    with start(STALLS_BEFORE_COMMIT, place) as process:
        assert is_ready(process)
        process.kill()
    with open_store(*place) as store:
        with store.database.transaction(writing=False) as connection:
            assert connection.exec_driver_sql("SELECT max(length(content)) FROM blobs").scalar_one() < 10_000
        assert add(store, capture("HP 2")) == 2


def test_two_programs_can_start_on_an_empty_database_at_once(place: Place) -> None:
    with ExitStack() as stack:
        processes = [stack.enter_context(start(RACES, place)) for _ in range(2)]
        assert all(map(is_ready, processes))
        for process in processes:
            assert process.stdin
            process.stdin.close()
    assert [process.returncode for process in processes] == [0, 0]
    with open_store(*place) as store:
        assert [copy.number for copy in store.copies(THREAD.key)] == list(range(1, 11))
