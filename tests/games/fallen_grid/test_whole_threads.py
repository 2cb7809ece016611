"""What holds for every invented thread: whole, and with random damage done to it."""

import random
import re
from dataclasses import replace

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.site import Site
from auditor.thread import Gap
from tests.labelled import THREADS

FIXTURES = {path.stem: load_fixture(path) for path in sorted((THREADS / "fallen-grid").glob("*.toml"))}
HONEST = {name: one for name, one in FIXTURES.items() if not any(post.fault or post.may_ask for post in one.posts)}
ODD_DICE = ("1d1]1", "0d0]0", "1d100+999]100", "1d100]?", "1d8+1d4]7", "99d100]5", "1d100-50]0", "1-6]3")


@pytest.mark.parametrize("fixture", HONEST.values(), ids=HONEST)
def test_the_two_ledgers_of_an_honest_thread_agree(fixture):
    audit = audit_thread(as_thread(fixture), fixture.rules, Site(staff=fixture.staff))
    entries = [entry for encounter in audit.encounters for entry in encounter.entries]
    assert entries
    assert [entry.corrected for entry in entries] == [entry.played for entry in entries]


def damaged(body, rng):
    lines = body.split("\n")
    match rng.randrange(9):
        case 0:
            lines = [line for line in lines if rng.random() < 0.6]
        case 1:
            rng.shuffle(lines)
        case 2:
            lines += rng.choices(lines, k=4)
        case 3:
            lines = [line[: rng.randint(0, len(line))] for line in lines]
        case 4:
            lines = [line[rng.randint(0, len(line)) :] for line in lines]
        case 5:
            return re.sub(r"(?<=\[roll=)[^\]]+\]\d+", lambda _: rng.choice(ODD_DICE), body)
        case 6:
            return rng.choice(("", re.sub(r"\b\d+\b", lambda _: rng.choice(("0", "-3", "1", "99999")), body)))
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(60))
def test_a_damaged_thread_still_gets_an_audit_of_every_post(seed):
    rng = random.Random(seed)
    fixture = rng.choice(list(FIXTURES.values()))
    posts = tuple(replace(post, body=damaged(post.body, rng)) for post in fixture.posts)
    thread = as_thread(replace(fixture, posts=posts))
    if rng.random() < 0.3:
        cut = rng.randrange(len(thread.posts) - 3)
        gap = Gap("A page is missing.", thread.posts[cut + 3].id)
        thread = replace(thread, posts=thread.posts[:cut] + thread.posts[cut + 3 :], gaps=(gap,))
    audit = audit_thread(thread, "fallen-grid", Site(staff=fixture.staff))
    assert [result.post for result in audit.posts] == list(thread.posts)
