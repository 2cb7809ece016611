import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.reporting.formats import Format, render
from auditor.review.decisions import Grade, Judge
from auditor.reviewing import standing
from auditor.site import Site
from auditor.store import open_store
from auditor.thread import Capture, Gap
from tests.review.cases import DEMO, FERRY, SIGNAL_BOX, Case, edited


def test_a_dismissal_takes_the_finding_out_and_undoing_it_brings_it_back(place):
    with open_store(*place) as store:
        case = Case(store, FERRY)
        case.judge(5, upheld=False)
        assert case.found == [("error", 10)]
        assert [(one.rule, one.ruling.made_by) for one in case.audit.dismissed] == [("HS-61", "Wren")]
        case.undo()
        assert case.found == [("error", 5), ("error", 10)]
        assert [(one.force, one.undone_by) for one in case.audit.record] == [("undone", "Ash")]


def test_a_confirmed_finding_stays_in_the_report_and_leaves_the_queue(store):
    case = Case(store, FERRY)
    case.judge(5, upheld=True)
    assert case.found == [("error", 5), ("error", 10)]
    assert [flag.post_number for flag in standing(store, case.key).waiting] == [10]


def test_a_later_ruling_takes_the_place_of_an_earlier_one(store):
    case = Case(store, FERRY)
    case.judge(5, upheld=True)
    case.judge(5, upheld=False)
    assert (case.found, case.forces) == ([("error", 10)], ["replaced", "stands"])
    case.undo()
    assert case.forces == ["stands", "undone"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("smelled of thunderstorms", "smelt like rain"), ("HP: 15/20", "[i]HP:   15/20[/i]"), ("8 damage.", "8 damage!")],
)
def test_a_dismissal_outlives_an_edit_to_the_story_or_the_layout(store, old, new):
    case = Case(store, FERRY)
    case.judge(5, upheld=False)
    case.scan(edited(FERRY, 5, old, new))
    assert (case.found, case.forces) == ([("error", 10)], ["stands"])


def test_a_dismissal_outlives_the_loss_of_an_earlier_post(store):
    chatter = replace(FERRY.posts[-1], id="7", at=FERRY.posts[0].at, body="Good luck, both of you.")
    case = Case(store, replace(FERRY, posts=(FERRY.posts[0], chatter, *FERRY.posts[1:])))
    case.judge(6, upheld=False)
    case.scan(FERRY)
    assert ("error", 5) not in case.found
    assert case.forces == ["stands"]


@pytest.mark.parametrize(
    ("old", "new"), [("8 damage", "9 damage"), ("HP: 15", "HP: 16"), ("offensive B", "offensive A")]
)
def test_a_dismissal_ends_when_the_mechanics_change(store, old, new):
    case = Case(store, FERRY)
    case.judge(5, upheld=False)
    case.scan(edited(FERRY, 5, old, new))
    assert (case.forces, case.audit.dismissed) == (["lapsed"], ())


def test_a_die_that_changes_again_is_reported_again(store):
    case = Case(store, SIGNAL_BOX, later=False)
    case.scan(SIGNAL_BOX)
    case.judge(9, upheld=False)
    case.scan(SIGNAL_BOX)
    assert case.found == [("error", 11)]
    posts = list(SIGNAL_BOX.posts)
    posts[8] = replace(posts[8], later_body=posts[8].later_body.replace("]81[", "]97["))
    case.scan(replace(SIGNAL_BOX, posts=tuple(posts)))
    assert ("changed", 9) in case.found


def test_a_dismissal_does_not_come_back_with_the_old_figures(store):
    case = Case(store, FERRY)
    case.judge(5, upheld=False)
    case.scan(edited(FERRY, 5, "8 damage", "9 damage"))
    case.scan(FERRY)
    assert case.forces == ["lapsed"]


def test_a_dismissed_deletion_does_not_cover_a_second_one(store):
    without = replace(FERRY, posts=(*FERRY.posts[:6], *FERRY.posts[7:]))
    case = Case(store, FERRY)
    case.scan(without)
    gone = next(one for one in case.audit.findings if one.change)
    case.decide(Judge(gone.post_id, gone.key, False, gone.rule, gone.message))
    case.scan(without)
    assert case.forces == ["stands"]
    case.scan(FERRY)
    case.scan(without)
    assert case.forces == ["lapsed"]


def test_a_grade_outlasts_chatter_and_not_another_turn(store):
    case = Case(store, replace(FERRY, posts=FERRY.posts[:12]))
    case.decide(Grade())
    case.scan(replace(FERRY, posts=(*FERRY.posts[:12], FERRY.posts[13])))
    assert case.audit.graded
    case.scan(FERRY)
    assert not case.audit.graded


def test_a_copy_that_lacks_pages_clears_no_finding_from_the_queue(store):
    case = Case(store, FERRY)
    keys = {flag.key for flag in standing(store, case.key).waiting}
    thread, now = as_thread(FERRY), datetime.now(UTC)
    cut = replace(thread, posts=thread.posts[:6], gaps=(Gap("Page 2 is missing."),))
    store.add(Capture(cut, (), True), started_at=now, taken_at=now, rules="hivestuck", site=Site())
    assert {flag.key for flag in standing(store, case.key).waiting} == keys
    kept = case.audit.findings[-1]
    assert "This is from copy 1" in kept.message
    case.decide(Judge(kept.post_id, kept.key, False, kept.rule, kept.message))
    case.scan(FERRY)
    assert case.found == [("error", 5)]


@pytest.mark.parametrize("kind", list(Format))
def test_every_report_says_what_staff_dismissed(store, kind):
    case = Case(store, FERRY)
    case.judge(5, upheld=False)
    case.judge(10, upheld=False)
    report = " ".join(render(case.audit, kind).split())
    assert "No finding stands" in report
    assert "Looked at it" in report
    assert "would not be over" not in report
    assert "different winner" not in report


def test_the_json_ties_a_finding_to_its_decision(store):
    case = Case(store, FERRY)
    case.judge(5, upheld=False)
    report = json.loads(render(case.audit, Format.JSON))
    (dismissed,), (decision,) = report["dismissed"], report["decisions"]
    assert (dismissed["decision"], decision["kind"], decision["made_by"]) == (decision["number"], "dismiss", "Wren")


def test_the_standing_follows_copies_and_decisions_and_replays_nothing_else(store, monkeypatch):
    case = Case(store, FERRY)
    case.scan(FERRY)
    assert len(standing(store, case.key).waiting) == 2
    with monkeypatch.context() as patched:
        patched.setattr("auditor.reviewing.audit_copies", pytest.fail)
        case.scan(FERRY)
        assert not standing(store, case.key).graded
    case.decide(Grade())
    assert standing(store, case.key).graded


def test_changed_evidence_and_deaths_are_the_most_urgent(store):
    case = Case(store, SIGNAL_BOX, later=False)
    case.scan(SIGNAL_BOX)
    deadly, ferry = standing(store, case.key), standing(store, Case(store, FERRY).key)
    flags = sorted([*ferry.waiting, *deadly.waiting], key=lambda flag: flag.urgency)
    assert [flag.post_number for flag in flags] == [9, 11, 10, 5]
    assert deadly.results[0].dead == ("Dacre Slake",)


def test_a_forums_other_fights_are_replayed_once_however_many_threads_ask(store, monkeypatch):
    scrap = load_fixture(DEMO / "helluva-casual-scrap-one-slip.toml")
    cases = [Case(store, replace(scrap, id=number, title=f"Scrap {number} of a series")) for number in range(1, 5)]
    replayed = []

    def counted(thread, *more):
        replayed.append(thread.key)
        return audit_thread(thread, *more)

    monkeypatch.setattr("auditor.aftermaths.audit_thread", counted)
    for case in cases:
        standing(store, case.key)
    assert replayed == [case.key for case in cases[:3]]
