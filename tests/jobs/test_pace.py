import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from auditor.demo.forum import Forum
from auditor.errors import SourceError
from auditor.jobs import pace
from auditor.jobs.pace import shared_turn
from auditor.jobs.presence import FOLDER, Presence, clear_dead, is_present
from auditor.site import Site
from auditor.sources import read_thread
from auditor.store import open_store
from auditor.store.tables.scans import PaceRow

HOLDER = """
import sys
from pathlib import Path
from auditor.jobs.pace import shared_turn
from auditor.workspace import open_workspace
with open_workspace(Path(sys.argv[1])) as workspace, shared_turn(workspace.store, "a.example", 1):
    print("held", flush=True)
    sys.stdin.read()
"""


def present(store, name):
    with store.database.transaction(writing=False) as connection:
        return is_present(store.database, connection, name)


def test_a_presence_shows_until_it_ends(shared):
    with Presence(shared.store.database) as presence:
        presence.renew()
        assert present(shared.store, presence.name)
    deadline = time.monotonic() + 20  # a server ends the session in its own time
    while present(shared.store, presence.name):
        assert time.monotonic() < deadline


def test_only_the_files_of_the_dead_are_cleared(tmp_path):
    with open_store(tmp_path) as store, Presence(store.database) as presence:
        (tmp_path / FOLDER / "dead.lock").touch()
        for path in (tmp_path / FOLDER).iterdir():
            os.utime(path, (0, 0))
        clear_dead(store.database)
        assert [path.stem for path in (tmp_path / FOLDER).iterdir()] == [presence.name]


def test_requests_to_one_site_take_turns_with_a_pause_between(shared):
    def request(_):
        with shared_turn(shared.store, "a.example", 0.05):
            began = time.monotonic()
            time.sleep(0.01)
            return began, time.monotonic()

    with ThreadPoolExecutor(4) as pool:
        spans = sorted(pool.map(request, range(8)))
    assert all(later[0] - earlier[1] >= 0.05 for earlier, later in pairwise(spans))


def test_another_site_does_not_wait(shared, monkeypatch):
    monkeypatch.setattr(pace.time, "sleep", lambda _: pytest.fail("It waited."))
    with shared_turn(shared.store, "a.example", 60), shared_turn(shared.store, "b.example", 60):
        pass


def test_a_killed_holder_gives_up_its_turn_and_the_pause_is_still_kept(shared):
    command = [sys.executable, "-c", HOLDER, shared.data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        assert pace._take_turn(shared.store, "a.example", 0.001, "0") > 0
        killed = time.monotonic()
        holder.kill()
    with shared_turn(shared.store, "a.example", 0.2):
        assert 0.2 <= time.monotonic() - killed < pace.LONGEST_REQUEST.total_seconds() / 2


@pytest.mark.parametrize("hours", [-1, 1], ids=["a frozen holder", "a clock put back"])
def test_nobody_waits_longer_than_the_pause_for(shared, hours):
    with Presence(shared.store.database) as frozen:
        with shared.store.session(writing=True) as session:
            at = datetime.now(UTC) + timedelta(hours=hours)
            session.add(PaceRow(site="a.example", holder=frozen.name if hours < 0 else None, at=at))
        assert pace._take_turn(shared.store, "a.example", 7, "0") == 7


def test_a_link_from_the_desk_reaches_only_the_private_hosts_in_the_settings(shared):
    with Forum() as forum:
        link = f"{forum.origin}/thread/1/a"
        with pytest.raises(SourceError, match="allow_hosts"):
            read_thread([link], shared.read_options(Site(), from_desk=True))
        assert not forum.requests
        with (shared.data / "auditor.toml").open("a") as settings:
            settings.write('[desk]\nallow_hosts = ["127.0.0.1"]\n')
        for _ in range(2):
            with pytest.raises(SourceError, match="404"):
                read_thread([link], shared.read_options(Site(), from_desk=True))
        assert [request.path for request in forum.requests].count("/robots.txt") == 1
