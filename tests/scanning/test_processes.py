"""Real processes, a loopback forum and a real mail server."""

import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import pairwise

import pytest

from auditor.cli import main
from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.review.decisions import Judge
from auditor.reviewing import standing
from auditor.scanning.runs import get_run, recent_runs, start_scan
from auditor.site import Site
from auditor.sources import read_thread
from auditor.workspace import open_workspace
from tests.delivery.servers import body, mail_server
from tests.scanning.nights import AUDITOR, decide, demo, fetched, life_or_death, spar, wait_until, watch

ADA, BO = "ada@example.org", "bo@example.org"


@contextmanager
def started(data, *arguments):
    command = [*AUDITOR, *arguments, "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(process):
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return out + err


class Gate:
    """Holds up a one-page thread until it is opened."""

    def __init__(self, forum, fixture):
        self.reached, self.open = threading.Event(), threading.Event()
        self._page = Reply(pages(fixture, origin=forum.origin)[0])
        forum.replies[page_path(fixture)] = self._answer

    def _answer(self, _request):
        self.reached.set()
        self.open.wait(300)
        return self._page


def test_over_several_nights_each_overseer_gets_each_finding_once(shared, forum, capsys):
    data, store = shared.data, shared.store
    duel, deadly = demo("helluva-casual-scrap-one-slip", 1), life_or_death(2)
    late, later = life_or_death(4), life_or_death(5)
    last, dismissed = life_or_death(6), life_or_death(7)
    with mail_server() as inbox:
        with (data / "auditor.toml").open("a") as settings:
            settings.write(inbox.settings())

        def auditor(*arguments):
            assert main([*arguments, "--data", str(data)]) == 0
            return "".join(capsys.readouterr())

        def night():
            """What the command said, and who got mail."""
            before = len(inbox.raw)
            said = auditor("scan", "--delay", "0")
            return said, sorted(mail["To"] for mail in inbox.mails[before:])

        def arena(*threads, later=True):
            return forum.publish_board(1, "Arena", threads, later=later)

        def flags(fixture):
            key = next(thread.key for thread in store.threads() if thread.key.endswith(f"/{fixture.id}"))
            return key, standing(store, key).waiting

        auditor("watch", "add", arena(), "--rules", "fallen-grid", "--notify", ADA, "--notify", BO)
        auditor("watch", "add", forum.publish(duel), "--notify", ADA)
        assert night()[1] == [ADA]

        arena(deadly, later=False)  # a new fight appears
        assert "2 read" in night()[0]

        arena(deadly)  # a roll is changed
        assert night()[1] == [ADA, BO]
        assert sorted(flag.rule for flag in flags(deadly)[1]) == ["FG-34", "FG-50"]

        forum.outage = Reply(status=503)
        said, told = night()
        assert ("Could not read" in said, told) == (True, [ADA, BO])

        forum.outage = None
        arena(deadly, late, dismissed)
        inbox.refusals = dict.fromkeys([ADA, BO], "421 Closing down")
        said, told = night()
        assert ("2 digests could not be sent yet" in said, told) == (True, [])

        key, (unwanted,) = flags(dismissed)  # staff see it on the desk, and dismiss it before the mail is back
        decide(shared, key, Judge(unwanted.post_id, unwanted.key, False, unwanted.rule, unwanted.message))
        inbox.refusals = {}
        slow = spar(8, posts=4)
        arena(deadly, late, dismissed, later, slow, last)
        gate = Gate(forum, slow)
        forum.requests.clear()
        with started(data, "scan", "--delay", "0") as doomed:
            assert gate.reached.wait(300)
            doomed.kill()
        gate.open.set()
        (cut_off,) = recent_runs(store, 1)
        assert cut_off.under_way
        assert set(fetched(forum)) == {1, 2, 4, 5, 7, 8}
        forum.requests.clear()
        assert f"Scan {cut_off.number} met 7 threads: 7 read." in night()[0]
        assert set(fetched(forum)) == {8, 6}

        assert night()[1] == []

    on_the_board = [flag for fight in (deadly, late, later, last) for flag in flags(fight)[1]]
    expected = {ADA: [*on_the_board, *flags(duel)[1]], BO: on_the_board}
    assert [len(each) for each in expected.values()] == [6, 5]
    every = {flag.url for flag in (*expected[ADA], unwanted)}
    for overseer, own in expected.items():
        words = [word for mail in inbox.mails if mail["To"] == overseer for word in body(mail).split()]
        assert Counter(word for word in words if word in every) == Counter(flag.url for flag in own)


def test_two_scan_commands_at_once_share_one_scan(shared, forum, auditor):
    fights = [spar(number, posts=4) for number in range(1, 5)]
    watch(shared, forum.publish_board(1, "Arena", fights))
    gate = Gate(forum, fights[1])
    with ThreadPoolExecutor(1) as pool, started(shared.data, "scan", "--delay", "0") as first:
        assert gate.reached.wait(300)
        second = pool.submit(auditor, "scan", "--delay", 0.01)  # a new process could take longer than the first waits
        wait_until(lambda: _delay_of_last_run(shared) == 0.01)
        gate.open.set()
        assert second.result(300) == (0, finished(first), "")
    assert fetched(forum) == [1, 2, 3, 4]


def _delay_of_last_run(workspace):
    with workspace.store.database.transaction(writing=False) as connection:
        return connection.exec_driver_sql("SELECT delay FROM runs").scalar_one()


@pytest.mark.skipif(sys.platform == "win32", reason="It stops the workers with SIGTERM.")
def test_two_workers_on_postgres_share_the_hosts_and_keep_each_ones_pace(tmp_path, postgres_url):
    delay = 0.15
    (tmp_path / "auditor.toml").write_text(f'database = "{postgres_url}"\ndelay = {delay}\nscan.nightly = false\n')
    with ExitStack() as stack:
        workspace = stack.enter_context(open_workspace(tmp_path))
        forums = [stack.enter_context(Forum()) for _ in range(2)]
        fights = [spar(number, posts=4) for number in range(1, 6)]
        for forum in forums:
            watch(workspace, forum.publish_board(1, "Arena", fights))
        gates = [Gate(forum, fights[0]) for forum in forums]
        workers = [stack.enter_context(started(tmp_path, "worker", "--threads", "1")) for _ in range(2)]
        assert all("Working on" in worker.stderr.readline() for worker in workers)
        number = start_scan(workspace)
        # Each has one thread, so only both together can be at both forums at once.
        assert all(gate.reached.wait(300) for gate in gates)
        for gate in gates:
            gate.open.set()
        # Meanwhile this process reads the first forum too, as the desk would.
        for _ in range(3):
            read_thread([forums[0].publish(replace(fights[0], id=9))], workspace.read_options(Site(), from_desk=False))
        wait_until(lambda: not get_run(workspace.store, number).under_way)
        assert get_run(workspace.store, number).counts == {"read": 10}
        for worker in workers:
            worker.send_signal(signal.SIGTERM)
            assert finished(worker) == ""
    for forum in forums:
        assert [one for one in fetched(forum) if one != 9] == [1, 2, 3, 4, 5]
        assert min(later.at - earlier.at for earlier, later in pairwise(forum.requests)) >= delay
