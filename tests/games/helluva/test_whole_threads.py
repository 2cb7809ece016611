"""Properties of whole fights: detection, the two ledgers, damaged posts, and the clocks across a site's threads."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.hearing import audit_copies
from auditor.referee import audit_thread
from auditor.site import Sheet, Site
from auditor.store import open_store
from auditor.thread import Capture
from tests.games.helluva.fights import ADA, BRAM, rolls
from tests.labelled import THREADS
from tests.script import parse_script

FIXTURES = [load_fixture(path) for path in sorted((THREADS / "helluva").glob("*.toml"))]
every_thread = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.title)


def audited(fixture, rules="helluva"):
    return audit_thread(as_thread(fixture), rules, Site(fixture.staff, fixture.dice_bots))


@every_thread
def test_the_game_is_detected(fixture):
    assert audited(fixture, rules=None).rules == "helluva"


def test_the_two_ledgers_agree_in_honest_threads():
    honest = [fixture for fixture in FIXTURES if not any(post.fault for post in fixture.posts)]
    entries = [entry for fixture in honest for fight in audited(fixture).encounters for entry in fight.entries]
    assert entries
    assert [entry.played for entry in entries] == [entry.corrected for entry in entries]


def damaged(posts, rng):
    words = [word for post in posts for word in post.body.split(" ")]
    for post in posts:
        own = [rng.choice(words) if rng.random() < 0.1 else word for word in post.body.split(" ")]
        if rng.random() < 0.9:
            yield replace(post, body=" ".join(word for word in own if rng.random() < 0.93) or "x")


@every_thread
def test_damaged_posts_never_raise(fixture):
    for seed in range(3):
        broken = replace(fixture, posts=tuple(damaged(fixture.posts, Random(seed))))
        assert audited(broken).posts


def test_a_bots_posts_are_shown_as_the_bots_and_a_slip_in_one_is_the_players():
    fixture = next(one for one in FIXTURES if one.dice_bots)
    audit = audited(fixture)
    assert [result.post.author for result in audit.posts] == [post.author for post in fixture.copy(True)]
    assert not {found.author for found in audit.findings} & set(fixture.dice_bots)


RAGE = f"{ADA}. Rage +2, so +4\n{BRAM}\n{rolls(8, 9, modifiers=(4, 2))}"
DEATH = f"{ADA}\n{BRAM}\n{rolls(20, 9)}\nBram: Maj 0. Respawn [1d4: 4]"
PLAIN = f"{ADA}\n{BRAM}\n{rolls(8, 9)}"
SITE = Site()


class Forum:
    def __init__(self, store):
        self.store, self.now = store, datetime(2024, 6, 1, tzinfo=UTC)

    def keep(self, script, key, day, site=SITE):
        parsed = parse_script(script, "helluva")
        thread = parsed._thread([replace(post, at=post.at + timedelta(days=day)) for post in parsed.posts])
        self.now += timedelta(minutes=1)
        capture = Capture(replace(thread, key=f"proboards:{key}"), (), True)
        self.store.add(capture, started_at=self.now, taken_at=self.now, rules="helluva", site=site)

    def found(self, key):
        audit = audit_copies(self.store.copies(f"proboards:{key}"), self.store.neighbours)
        return [f"{found.verdict} {found.rule}" for found in audit.findings]


@pytest.fixture
def forum(tmp_path):
    with open_store(tmp_path) as store:
        yield Forum(store)


@pytest.mark.parametrize(
    ("first", "second", "key", "day", "found"),
    [
        (RAGE, PLAIN, "a/2", 2, ["question HH-50"]),
        (RAGE, PLAIN, "a/2", 5, []),
        (RAGE, PLAIN, "a/2", -2, []),
        (RAGE, PLAIN, "b/2", 2, []),
        (RAGE, PLAIN.replace("Ada Vex", "Nell Vex"), "a/2", 2, []),
        (DEATH, PLAIN, "a/2", 1, ["question HH-37"]),
        (DEATH, PLAIN, "a/2", 4, []),
    ],
    ids=["unpaid", "expired", "earlier fight", "another site", "another character", "dead", "respawned"],
)
def test_clocks_run_across_the_threads_of_one_site(forum, first, second, key, day, found):
    forum.keep(first, "a/1", 0)
    forum.keep(second, key, day)
    assert forum.found(key) == found


def test_only_a_sheet_that_names_the_account_makes_an_unpaid_rage_an_error(forum):
    forum.keep(RAGE, "a/1", 0)
    forum.keep(PLAIN, "a/2", 2, Site(sheets=(Sheet("Ada Vex", account="Ada"),)))
    assert forum.found("a/2") == ["error HH-50"]


def test_a_thread_stored_later_does_not_change_an_earlier_audit(forum):
    forum.keep(PLAIN, "a/2", 2)
    forum.keep(RAGE, "a/1", 0)
    assert forum.found("a/2") == []
    forum.keep(PLAIN, "a/2", 2)
    assert forum.found("a/2") == ["question HH-50"]


def test_rages_stack_and_clear_together():
    fights = [(0, "Rage +2, so +5", 5), (2, "Rage penalty -3, Rage +2, so +2", 2), (3, "aftermath -6, so -3", -3)]
    script = "\n".join(
        f"Ada +{wait}d: Ada Vex, PvP, modifier +3. Min 9, Maj 3. {words}\n{BRAM}\n{rolls(8, 9, modifiers=(total, 2))}"
        for wait, words, total in [*fights, (5, "Rested.", 3)]
    )
    audit = parse_script(script, "helluva").audit()
    assert (len(audit.encounters), audit.findings) == (4, ())
