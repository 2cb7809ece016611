from dataclasses import replace
from functools import cache

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Verdict
from auditor.site import Site
from auditor.thread import Line
from tests.labelled import THREADS
from tests.robustness.restyling import SEEDS, gist

ABSURD = {
    "brackets": "(" * 3000 + ")" * 3000,
    "over 15 digits": "HP: " + "9" * 6000,
    "dice far beyond": "Damage: 9999d9999",
    "a power": "Damage: 9^9^9^9^9",
    "10,000 characters": "Word upon word " * 5000,
    "marks and symbols": "*-" * 2000,
}


@cache
def seed(name):
    fixture = load_fixture(THREADS / f"{name}.toml")
    turn = next(at for at, post in enumerate(fixture.posts) if post.turn and post.author not in fixture.dice_bots)
    return fixture, as_thread(fixture), turn


def audited(name, *added):
    """With these lines at the end of the first turn."""
    fixture, thread, at = seed(name)
    posts = list(thread.posts)
    posts[at] = replace(posts[at], lines=(*posts[at].lines, *map(Line, added)))
    audit = audit_thread(replace(thread, posts=tuple(posts)), fixture.rules, Site(fixture.staff, fixture.dice_bots))
    return audit, audit.posts[at].skipped


@pytest.mark.parametrize("cause", ABSURD)
@pytest.mark.parametrize("name", SEEDS)
def test_an_absurd_line_is_listed_and_the_rest_is_judged_as_before(name, cause):
    audit, skipped = audited(name, ABSURD[cause])
    [listed] = [one for one in skipped if cause in one.reason]
    assert listed.excerpt.line.startswith(ABSURD[cause][:15])
    assert len(listed.excerpt.line) < 200
    assert gist(audit)["findings"] == gist(audited(name)[0])["findings"]


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        (["HP 5 " * 300], "over 200 figures"),
        (["Healed 5, and " + "9" * 20], "over 15 digits"),
        (["la"] * 1200, "far longer than any turn"),
        (["la " * 3000] * 12, "far longer than any turn"),
    ],
)
@pytest.mark.parametrize("name", SEEDS)
def test_nobody_is_accused_after_figures_that_were_not_read(name, added, cause):
    audit, skipped = audited(name, *added)
    assert sum(cause in one.reason for one in skipped) == 1
    later = [verdict for number, verdict, _ in gist(audit)["findings"] if number > seed(name)[2]]
    assert Verdict.QUESTION in later
    assert Verdict.ERROR not in later


def test_a_long_number_in_a_link_is_no_figure():
    link = "https://cdn.example/attachments/112233445566778899/3d6.png"
    assert audited(SEEDS[0], link)[1] == audited(SEEDS[0])[1]
