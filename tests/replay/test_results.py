"""Two ledgers, coverage and the guess at the game, on small duels."""

from dataclasses import replace

import pytest

from auditor import bundled
from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.replay.ledger import Life, stakes
from auditor.replay.sides import Sides
from auditor.results import Check, Stakes, Status, Verdict
from auditor.thread import Gap, Line, Post, Roll, Thread
from tests.labelled import THREADS
from tests.script import audit_script

OPENING = """
    Ida: Ida is a teen with a starter weapon. HP 20/20
    Ulf: Ulf is a teen with a starter weapon. HP 20/20
    Ida [2d6: 4 6]: Hits for 6. HP 20/20
"""
EARLY_SLIP = f"""{OPENING}
    Ulf [2d6: 4 5]: Hits for 5. HP 17/20
    Ida [2d6: 4 6]: Hits for 6. HP 15/20
    Ulf [2d6: 1 5]: Misses. HP 11/20
"""


def test_a_slip_is_one_finding_and_play_goes_on_from_it_beside_the_corrected_figure():
    audit = audit_script(EARLY_SLIP, "hivestuck")
    (finding,) = audit.findings
    assert (finding.post_id, finding.favours, finding.gain) == (audit.posts[3].post.id, "Ulf", "3 HP")
    assert (finding.excerpts[0].words, finding.working.total) == ("HP 17/20", 14)
    assert [(one.hp, one.corrected_hp) for one in audit.encounters[0].fighters] == [(15, 15), (11, 8)]


def test_after_a_missing_page_nothing_is_an_error_and_nothing_is_clean():
    thread = audit_script(EARLY_SLIP, "hivestuck").thread
    audit = audit_thread(replace(thread, gaps=(Gap("Page 2 is missing.", thread.posts[3].id),)), "hivestuck")
    assert Verdict.ERROR not in {finding.verdict for finding in audit.findings}
    assert audit.status is not Status.CLEAN


def test_a_line_that_cannot_be_read_lowers_the_coverage_and_is_shown():
    audit = audit_script(f"{OPENING}    Ulf [2d6: 4 5]: Hits for 5. / HP? call it, oh, twelveish or 13", "hivestuck")
    assert audit.posts[3].check is Check.PARTIAL
    assert "HP? call it, oh, twelveish or 13" in [one.excerpt.words for one in audit.posts[3].skipped if one.excerpt]


@pytest.mark.parametrize("game", ["hivestuck", "fallen-grid"])
def test_the_game_is_guessed_and_the_guess_is_shown(game):
    for path in sorted((THREADS / game).glob("*.toml"))[::10]:
        thread = as_thread(load_fixture(path))
        assert audit_thread(thread).rules == game
    assert audit_thread(thread).guessed_from
    assert audit_thread(thread, game).guessed_from is None


def test_a_thread_of_no_known_game_is_incomplete_and_its_dice_unchecked():
    post = Post("1", "Ida", (Line("I try the lock."),), Roll(1, 20, total=14, faces=(14,)))
    audit = audit_thread(Thread("key", "The vault", "gaia", (post,)))
    assert (audit.rules, audit.status, audit.posts[0].check) == (None, Status.INCOMPLETE, Check.UNCHECKED)


@pytest.mark.parametrize("game", ["hivestuck", "fallen-grid"])
def test_a_thread_without_a_fight_is_incomplete(game):
    audit = audit_thread(Thread("key", "Tea", "gaia", (Post("1", "Ida", (Line("She pours 2 cups."),)),)), game)
    assert (audit.status, audit.findings) == (Status.INCOMPLETE, ())


@pytest.mark.parametrize(
    ("winner_falls", "loser_falls", "expected"),
    [(None, 9, Stakes.SAME_WINNER), (8, 9, Stakes.OTHER_WINNER), (None, None, Stakes.FIGHT_GOES_ON)],
)
def test_the_corrected_ledger_says_whether_the_winner_changes(winner_falls, loser_falls, expected):
    winner, loser = Life("Ida", "ida", 2, would_fall_at=winner_falls), Life("Ulf", "ulf", 0, would_fall_at=loser_falls)
    assert stakes([winner], [loser]) is expected


def test_a_fallen_ally_shares_the_win_and_nobody_wins_while_foes_stand():
    ida, ulf, ogre = Life("Ida", "ida", 5), Life("Ulf", "ulf", 0), Life("Ogre", "ogre", 3)
    sides = Sides()
    sides.oppose(ida, ogre)
    sides.oppose(ulf, ogre)
    assert sides.result([ida, ulf, ogre])[0] == []
    ogre.played = 0
    assert sides.result([ida, ulf, ogre]) == ([ida, ulf], [ogre])


def test_a_slip_that_favoured_the_loser_is_not_said_to_change_the_winner():
    audit = audit_thread(as_thread(load_fixture(bundled.folder("fixtures") / "demo/hivestuck-duel-two-slips.toml")))
    assert [(finding.favours, finding.stakes) for finding in audit.findings] == [
        ("Sarrow Pellik", Stakes.SAME_WINNER),
        ("Yevane Dossit", Stakes.OTHER_WINNER),
    ]
