"""What an overseer is told, night after night."""

from dataclasses import replace

import pytest

from auditor.digests import Kind, State, get_digest, write_digests
from auditor.review.decisions import Grade, PinReading
from auditor.reviewing import standing
from tests.digests.nights import ASH, DEADLY, HONEST, ODD, SLIPS, WREN, entries, failed, findings


def test_each_overseer_gets_one_digest_of_their_own_watches(nights_anywhere):
    nights = nights_anywhere
    duel, spar = nights.read(SLIPS), nights.read(HONEST)
    outcome = nights.outcome(([WREN, ASH], [duel]), ([WREN], [spar, duel]), ([], [spar]))
    write_digests(nights.workspace, outcome)
    write_digests(nights.workspace, outcome)
    listed = nights.listed()
    assert [(one.overseer, one.state) for one in listed] == [("", "unaddressed"), (ASH, "waiting"), (WREN, "waiting")]
    nobody, ash, wren = (get_digest(nights.store, one.number) for one in listed)
    assert findings(wren) == findings(ash) == [flag.key for flag in nights.flags(duel)]
    covered = [[entry.title for entry in entries(one, "coverage")] for one in (nobody, ash, wren)]
    assert covered == [[spar.title], [duel.title], [duel.title, spar.title]]
    assert len(list((nights.workspace.data / "digests").iterdir())) == 3


def test_a_digest_that_fails_halfway_marks_nothing_as_told(nights, monkeypatch):
    duel = nights.read(SLIPS)
    with monkeypatch.context() as patch:
        patch.setattr("auditor.digests.told.note_told", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            nights.night(duel)
    assert nights.listed() == []
    assert len(findings(nights.night(duel))) == 2


def test_a_finding_is_told_once_and_then_only_counted(nights):
    nights.night(nights.read(SLIPS))
    second = nights.night(nights.read(SLIPS))
    assert (findings(second), second.kind, nights.listed()[0].state) == ([], Kind.QUIET, State.UNNEEDED)
    assert second.sections[0].closing.startswith("2 earlier findings still wait")
    assert [link.url for link in second.sections[0].links] == ["/"]


def test_an_overseer_added_later_is_told_the_open_ones(nights):
    duel = nights.read(SLIPS)
    nights.night(duel)
    settled, still_open = nights.flags(duel)
    nights.judge(duel, settled, upheld=True)
    resting = replace(duel, state="resting")
    assert findings(nights.night(resting, to=ASH)) == [still_open.key]
    assert findings(nights.night(resting, to=ASH)) == []


def test_one_that_another_referee_confirmed_first_is_told_for_the_record(nights):
    nights.night(nights.read(SLIPS, posts=4))
    duel = nights.read(SLIPS, posts=6)
    nights.judge(duel, nights.flags(duel)[0], upheld=True)
    digest = nights.night(duel)
    assert entries(digest, "decisions") == []
    assert [entry.tags for entry in entries(digest, "changes")] == [("Confirmed by staff",)]


def test_a_post_whose_number_shifts_is_not_news(nights):
    duel = nights.read(SLIPS)
    nights.night(duel)
    nights.read(SLIPS, onlooker=True)
    assert {flag.post_number for flag in nights.flags(duel)} == {6, 11}
    assert findings(nights.night(duel)) == []


def test_a_finding_that_flickers_with_a_failed_page_is_not_sent_again(nights):
    duel = nights.read(SLIPS)
    nights.night(duel)
    short = nights.night(nights.read(SLIPS, posts=4, gap=True))
    assert [flag.post_number for flag in nights.flags(duel)] == [None, None]
    assert (short.kind, entries(short, "changes"), nights.listed()[0].state) == (Kind.UNREAD, [], State.WAITING)
    nights.night(nights.read(SLIPS))
    assert nights.listed()[0].state is State.UNNEEDED


def test_a_slip_put_right_is_resolved_once_and_told_if_it_returns(nights):
    nights.night(nights.read(SLIPS, posts=5))
    fixed = nights.night(nights.read(SLIPS, posts=5, edit=("for 8 damage", "for 6 damage")))
    assert [entry.label for entry in entries(fixed, "changes")] == ["Resolved"]
    assert "1 finding resolved" in fixed.subject
    assert nights.night(nights.read(SLIPS, posts=5, edit=("for 8 damage", "for 6 damage"))).kind is Kind.CLEAR
    back = nights.night(nights.read(SLIPS, posts=5))
    assert [entry.tags for entry in entries(back, "decisions")] == [("Back again",)]


def test_one_wrong_figure_for_another_resolves_nothing(nights):
    nights.night(nights.read(SLIPS, posts=5))
    digest = nights.night(nights.read(SLIPS, posts=5, edit=("for 8 damage", "for 9 damage")))
    assert [entry.tags for entry in entries(digest, "decisions")] == [("Revised",)]
    assert entries(digest, "changes") == []


def test_changed_stakes_are_told_once(nights):
    nights.night(nights.read(SLIPS, posts=10))
    ended = nights.night(nights.read(SLIPS))
    assert [entry.tags for entry in entries(ended, "decisions")] == [("Alters the result", "Stakes changed")]
    assert findings(nights.night(nights.read(SLIPS))) == []


def test_a_finding_is_told_again_when_it_grows_graver_and_not_when_it_wavers(nights, monkeypatch):
    duel, told = nights.read(SLIPS, posts=5), []
    for verdict in ("question", "error", "question", "error"):
        nights.pretend(monkeypatch, lambda flag, verdict=verdict: [replace(flag, verdict=type(flag.verdict)(verdict))])
        told.append([entry.tags for entry in entries(nights.night(duel), "decisions")])
    assert told == [[()], [("Now graver",)], [], []]


def test_a_dismissed_finding_is_never_told_unless_that_is_undone(nights):
    duel = nights.read(SLIPS, posts=5)
    (flag,) = nights.flags(duel)
    nights.judge(duel, flag)
    assert findings(nights.night(duel)) == []
    nights.undo(duel)
    assert findings(nights.night(duel)) == [flag.key]


@pytest.mark.parametrize("edit", [None, ("for 8 damage", "for 6 damage")])
def test_a_dismissed_finding_is_not_named_as_resolved(nights, edit):
    duel = nights.read(SLIPS, posts=5)
    nights.night(duel)
    nights.judge(duel, nights.flags(duel)[0])
    digest = nights.night(nights.read(SLIPS, posts=5, edit=edit))
    assert (entries(digest, "changes"), nights.listed()[0].state) == ([], State.UNNEEDED)


def test_a_lapsed_dismissal_is_told_once(nights):
    duel = nights.read(SLIPS, posts=5)
    nights.night(duel)
    (flag,) = nights.flags(duel)
    nights.judge(duel, flag)
    nights.read(SLIPS, posts=5, edit=("HP: 15/20", "Current HP: 15"))
    assert [(one.finding, one.tags) for one in entries(nights.night(duel), "decisions")] == [
        (flag.key, ("Open again",))
    ]
    assert findings(nights.night(duel)) == []


def test_a_fight_is_ready_to_grade_once(nights):
    assert entries(nights.night(nights.read(HONEST, posts=8)), "ready") == []
    spar = nights.read(HONEST)
    assert [entry.text for entry in entries(nights.night(spar), "ready")] == ["Spar won by Femi Okonedo."]
    again = nights.night(spar)
    assert (entries(again, "ready"), nights.listed()[0].state) == ([], State.UNNEEDED)
    assert again.sections[0].closing == "Still to grade from earlier digests: 1 fight."
    nights.decide(spar, Grade())
    assert [section.anchor for section in nights.night(spar).sections] == ["coverage"]


def test_an_ambiguity_and_an_ability_are_news_once_in_whichever_thread(nights, monkeypatch):
    first, second = nights.read(HONEST, posts=8), nights.read(HONEST, posts=8, key="proboards:forum.example/2")
    nights.pretend(monkeypatch, **ODD)
    digest = nights.night(first)
    assert "1 rule to settle and 1 unknown ability" in digest.subject
    assert (
        'game = "fallen-grid", setting = "bp_rounding", reading = "down"' in entries(digest, "readings")[0].remarks[0]
    )
    digest = nights.night(first, second)
    assert (nights.listed()[0].state, digest.banners[0].label) == (State.UNNEEDED, "Clean, partly checked")
    met = [*entries(digest, "readings"), *entries(digest, "abilities")]
    assert [entry.byline for entry in met] == ["Met in 2 threads", "4 uses in 2 threads"]


@pytest.mark.parametrize("where", ["desk", "settings"])
def test_a_pinned_ambiguity_is_not_asked_about(nights, monkeypatch, where):
    spar = nights.read(HONEST, posts=8)
    nights.pretend(monkeypatch, **ODD)
    if where == "desk":
        nights.decide(spar, PinReading("fallen-grid", "bp_rounding", "down"))
    else:
        pin = 'game = "fallen-grid"\nsetting = "bp_rounding"\nreading = "down"\nsince = 2025-01-01'
        nights.configure(f'[[sites."forum.example".pins]]\n{pin}')
    assert entries(nights.night(spar), "readings") == []


def test_unchecked_turns_never_look_clean_and_are_mailed_when_they_rise(nights, monkeypatch):
    spar, seen = nights.read(HONEST, posts=8), []
    for unchecked in (2, 2, 3, 0, 1):
        nights.pretend(monkeypatch, unchecked=unchecked)
        seen.append((nights.night(spar).kind, nights.listed()[0].state is State.WAITING))
    unchecked = Kind.UNCHECKED
    assert seen == [(unchecked, True), (unchecked, False), (unchecked, True), (Kind.CLEAR, False), (unchecked, True)]


def test_an_extra_look_mails_only_news(nights):
    nights.configure('[mail]\nhost = "127.0.0.1"\nsender = "auditor@example.org"\nall_clear = true')
    nights.night(nights.read(DEADLY, later=False))
    assert nights.night(nights.read(DEADLY, later=False), extra=True) is None
    nights.night(failed(), extra=True)
    assert nights.listed()[0].state is State.UNNEEDED
    changed = nights.night(nights.read(DEADLY), extra=True)
    assert (entries(changed, "decisions")[0].label, nights.listed()[0].state) == ("Changed evidence", State.WAITING)


def test_a_thread_that_cannot_be_audited_is_a_failure_and_stops_nothing(nights, monkeypatch):
    duel, spar = nights.read(SLIPS), nights.read(HONEST)
    monkeypatch.setattr(
        "auditor.digests.writing.standing", lambda s, key: 1 / 0 if key == spar.key else standing(s, key)
    )
    digest = nights.night(spar, duel)
    assert [banner.kind for banner in digest.banners] == [Kind.DECISIONS, Kind.UNREAD]
    assert "ZeroDivisionError" in entries(digest, "coverage")[0].text
