"""Properties of whole threads: honest ones keep one ledger, and damaged ones never break the referee."""

import random
from dataclasses import replace

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Stakes
from auditor.site import Site
from auditor.thread import Gap, Roll
from tests.labelled import THREADS
from tests.rules.battles import serious
from tests.simulation.games import simulate

PATHS = sorted((THREADS / "hivestuck").glob("*.toml"))
FIXTURES = {path.stem: load_fixture(path) for path in PATHS}
HONEST = [name for name, one in FIXTURES.items() if not any(post.fault or post.may_ask for post in one.posts)]


def assert_one_ledger(fixture):
    audit = audit_thread(as_thread(fixture), "hivestuck", Site(staff=fixture.staff))
    assert audit.encounters
    assert not serious(audit)
    for encounter in audit.encounters:
        assert [one.corrected_hp for one in encounter.fighters] == [one.hp for one in encounter.fighters]
        assert [entry.corrected for entry in encounter.entries] == [entry.played for entry in encounter.entries]
        assert encounter.stakes is (Stakes.SAME_WINNER if encounter.winners else Stakes.UNDECIDED)


@pytest.mark.parametrize("name", HONEST)
def test_the_corrected_ledger_of_an_honest_thread_is_the_played_one(name):
    assert_one_ledger(FIXTURES[name])


@pytest.mark.parametrize("seed", range(20, 30))
def test_the_corrected_ledger_of_a_legal_simulated_fight_is_the_played_one(seed):
    assert_one_ledger(simulate("hivestuck", seed).fixture)


def odd_roll(rng):
    count, sides = rng.choice([1, 2, 2, 3, 4, 9]), rng.choice([4, 6, 6, 20])
    faces = tuple(rng.randint(1, sides) for _ in range(count))
    return rng.choice([Roll(count, sides, total=sum(faces), faces=faces), Roll(count, sides), Roll(None, None), None])


def damaged_post(rng, post, spare_lines):
    lines = list(post.lines)
    match rng.randrange(12):
        case 0:
            lines = [line for line in lines if rng.random() < 0.5]
        case 1:
            rng.shuffle(lines)
        case 2:
            lines += [*lines, rng.choice(spare_lines)]
        case 3:
            lines = [replace(line, text=line.text[: rng.randint(1, len(line.text))], struck=()) for line in lines]
        case 4:
            lines = []
        case 5 | 6:
            return replace(post, roll=odd_roll(rng))
        case 7:
            return replace(post, posted_at=None)
    return replace(post, lines=tuple(lines))


def damaged_thread(rng):
    thread = as_thread(FIXTURES[rng.choice(list(FIXTURES))])
    spare_lines = [line for post in thread.posts for line in post.lines]
    kept = [post for post in thread.posts for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 1, 2]))]
    posts = tuple(replace(damaged_post(rng, post, spare_lines), id=str(at)) for at, post in enumerate(kept))
    gaps = (Gap("A page is missing.", rng.choice(posts).id),) if posts and rng.random() < 0.3 else ()
    return replace(thread, posts=posts, gaps=gaps)


@pytest.mark.parametrize("seed", range(80))
def test_every_post_of_a_damaged_thread_gets_a_result(seed):
    thread = damaged_thread(random.Random(seed))
    assert [result.post.id for result in audit_thread(thread, "hivestuck").posts] == [post.id for post in thread.posts]
