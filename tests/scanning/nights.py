"""Invented threads, and scans that run one job at a time in the test's own thread."""

import re
import sys
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlmodel import select

from auditor import bundled
from auditor.demo.fixtures import Fixture, FixturePost, load_fixture
from auditor.jobs import table
from auditor.jobs.duties import HANDLERS
from auditor.scanning.closing import outcome_of
from auditor.scanning.runs import start_scan
from auditor.scanning.watches import add_watch
from auditor.store.decisions import add_decision
from auditor.store.tables.copies import CopyRow
from auditor.store.tables.scans import MetRow, RunRow, WatchRow

AUDITOR = [sys.executable, "-m", "auditor"]
LONG_AGO = datetime(2019, 3, 1, tzinfo=UTC)


def demo(name, number, **changes):
    fixture = load_fixture(bundled.folder("fixtures") / "demo" / f"{name}.toml")
    posts = tuple(replace(post, id=str(number * 1000 + place)) for place, post in enumerate(fixture.posts))
    return replace(fixture, **{"id": number, "posts": posts, **changes})


def spar(number, posts=None, **changes):
    """An honest fight that is over, or only its first `posts`."""
    whole = demo("fallen-grid-spar-honest", number, **{"title": f"Spar {number}", **changes})
    return replace(whole, posts=whole.posts[:posts])


def life_or_death(number):
    """Open in its first copy. In its second, a die has changed, a sum is wrong, and it is over."""
    return demo("fallen-grid-life-or-death-changed-die", number)


def talk(number, title="Tea on the pier", bodies=("She poured the tea.", "He thanked her."), authors=("Ada", "Bo")):
    posts = (
        FixturePost(str(number * 1000 + place), authors[place % len(authors)], LONG_AGO + timedelta(hours=place), body)
        for place, body in enumerate(bodies)
    )
    return Fixture(number, title, "proboards", tuple(posts))


def watch(workspace, url, overseers=(), rules="fallen-grid", every_minutes=None, from_desk=False):
    return add_watch(
        workspace, url, rules=rules, overseers=overseers, every_minutes=every_minutes, by="Wren", from_desk=from_desk
    )


def work(workspace, most=10_000):
    for _ in range(most):
        ready = table.sweep(workspace.store, queue_is_empty=True)
        if not ready:
            return
        job = table.claim(workspace.store, ready[0].number, "0")
        HANDLERS[job.kind](workspace, job)
        table.end(workspace.store, job.number, "0")


def outcome(workspace, number):
    with workspace.store.session(writing=False) as session:
        run = session.get(RunRow, number)
        assert run.ended_at
        assert not run.error
        return outcome_of(session, run, run.ended_at)


def scan(workspace, forum=None):
    """Does a whole scan, and returns its visits by their threads' ids; a board's by its link."""
    if forum:
        forum.requests.clear()
    number = start_scan(workspace)
    work(workspace)
    return {id_in(one.url) or one.url: one for each in outcome(workspace, number).watches for one in each.visits}


def states(visits):
    return {name: visit.state for name, visit in visits.items()}


def id_in(link):
    found = re.search(r"(?:/thread/|[?&]t=|/t\.)(\d+)", link)
    return int(found[1]) if found else None


def fetched(forum):
    """The thread's id, for each page of a thread that was asked for."""
    return [number for request in forum.requests if (number := id_in(request.path))]


def time_passes(workspace, **amount):
    with workspace.store.session(writing=True) as session:
        for row in [row for kind in (CopyRow, MetRow, RunRow, WatchRow) for row in session.exec(select(kind))]:
            for name, value in row.model_dump().items():
                if isinstance(value, datetime):
                    setattr(row, name, value - timedelta(**amount))


def decide(workspace, key, act):
    thread = workspace.store.thread(key)
    add_decision(workspace.store, thread.number, thread.copies, act, reason="Seen.", by="Wren", at=datetime.now(UTC))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found
