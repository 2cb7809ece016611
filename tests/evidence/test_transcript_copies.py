"""Two copies of a Halcyon log, whose dice are typed, as text and as exports."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from auditor.demo.threads import Fixture, FixturePost, as_thread
from auditor.hearing import audit_copies
from auditor.site import Site
from auditor.store import StoredCopy
from tests.games.halcyon.scraps import FIVE, MATCH_UP, PLAIN, SECOND, rolled

START = datetime(2024, 3, 20, 10, tzinfo=UTC)
THIRD = rolled(3, (2, 2), (2, 1), (15, 13))
CHAT = "Wren: Ashfur hissed."
every_kind = pytest.mark.parametrize("platform", ["discord-json", "discord-text", "proboards-text"])


def posts(*lines, start=START):
    parts = (line.split(": ", 1) for line in lines)
    return [
        FixturePost(str(number), author, start + timedelta(minutes=7 * number), body.replace(" / ", "\n"))
        for number, (author, body) in enumerate(parts)
    ]


def verdicts(platform, *copies):
    times = [START + timedelta(days=9, hours=number) for number in range(len(copies))]
    threads = [as_thread(Fixture(1, "arena", platform, tuple(copy))) for copy in copies]
    stored = [
        StoredCopy(number, thread, at, at, False, "halcyon", Site(staff=("Mod",)), str(number), number)
        for number, (thread, at) in enumerate(zip(threads, times, strict=True), 1)
    ]
    return [str(found.verdict) for found in audit_copies(stored).findings]


@every_kind
def test_a_changed_die_is_changed_evidence(platform):
    assert verdicts(platform, posts(MATCH_UP, CHAT, PLAIN), posts(MATCH_UP, CHAT, FIVE, CHAT)) == ["changed"]


@pytest.mark.parametrize(("platform", "verdict"), [("discord-json", "changed"), ("discord-text", "question")])
def test_only_an_export_proves_that_a_roll_is_gone(platform, verdict):
    whole = posts(MATCH_UP, CHAT, PLAIN, SECOND, THIRD)
    assert verdicts(platform, whole[:4], [*whole[:3], whole[4]]) == [verdict]


@every_kind
def test_a_copy_that_stops_sooner_deletes_nothing(platform):
    whole = posts(MATCH_UP, CHAT, PLAIN, SECOND)
    assert (
        verdicts(platform, whole, [whole[0], replace(whole[1], body="Ashfur spat.", edited=whole[3].at), whole[2]])
        == []
    )


def test_another_fight_that_starts_at_the_same_hour_is_not_an_edit():
    rematch = posts(MATCH_UP, CHAT, FIVE, CHAT, start=START + timedelta(days=1))
    assert verdicts("discord-text", posts(MATCH_UP, CHAT, PLAIN), rematch) == []
