import re
from dataclasses import replace

import pytest

from auditor.demo.forum import Reply
from auditor.demo.skins import PAGE_SIZE, page_path
from auditor.digests import Kind, State, get_digest, recent_digests
from auditor.errors import StoreError
from auditor.jobs import table, worker
from auditor.scanning import attending, closing
from tests.digests.nights import entries
from tests.scanning.nights import life_or_death, spar, talk


def test_a_watch_is_added_listed_changed_shown_and_removed(auditor, forum):
    board = forum.publish_board(1, "Arena [b]\x1b[2J", [spar(1), talk(2)])
    assert "Nothing is watched" in auditor("watch", "list").out
    added = auditor("watch", "add", board, "--rules", "fallen-grid", "--notify", "Ada@example.org", "--every", 30)
    assert (added.code, forum.requests) == (0, [])
    assert "Digests go to ada@example.org" in added.out
    assert "never" in auditor("watch", "list").out
    assert "fallen-grid rules. It has no overseer" in auditor("watch", "change", 1, "--notify", "", "--every", 0).out
    assert auditor("scan", "--delay", 0).code == 0
    shown = auditor("watch", "show", f"{board}?page=2").out
    assert all(words in shown for words in ("Arena [b]", "Spar 1", "Tea on the pier", "skipped", "roleplay"))
    assert "\x1b" not in shown + auditor("watch", "list").out
    assert auditor("watch", "remove", "#1").code == 0
    assert "No watch is '1'" in auditor("watch", "remove", 1).refusal


@pytest.mark.parametrize("command", ["scan", "worker"])
def test_a_delay_out_of_range_is_refused(auditor, command):
    assert "--delay must be" in auditor(command, "--delay", -1).refusal


def test_nothing_found_nothing_read_and_findings_read_differently(auditor, forum):
    board = forum.publish_board(1, "Arena", [spar(1)])
    auditor("watch", "add", board)
    clean = auditor("scan", "--delay", 0, "--strict")
    assert (clean.code, clean.err) == (0, "")
    assert "1 thread: 1 read.\nNo finding waits for a decision." in clean.out

    forum.outage = Reply(status=403)
    refused = auditor("scan", "--delay", 0)
    assert (refused.code, auditor("scan", "--delay", 0, "--strict").code) == (0, 3)
    assert "No fight was read, so nothing was checked." in refused.out
    assert "Could not read Arena: The forum refuses" in refused.err

    forum.outage = None
    forum.publish_board(1, "Arena", [spar(1), life_or_death(2)])
    found = auditor("scan", "--delay", 0, "--strict")
    assert found.code == 0
    assert "1 finding waits for a decision:\n  [LoD] The signal box" in found.out


def test_a_thread_that_is_no_fight_is_not_called_clean(auditor, forum):
    auditor("watch", "add", forum.publish(talk(1)))
    assert "too little could be checked" in auditor("scan", "--delay", 0).out


def test_a_missing_page_is_a_trouble_and_its_cause_is_given(auditor, forum, workspace):
    fight = spar(1, posts=4)
    fight = replace(fight, posts=(*fight.posts, *talk(2, bodies=["OOC: back soon."] * PAGE_SIZE).posts))
    auditor("watch", "add", forum.publish(fight))
    forum.replies[page_path(fight, 2)] = Reply(status=404)
    done = auditor("scan", "--delay", 0, "--strict")
    assert (done.code, "not everything could be read" in done.out) == (3, True)
    assert re.match("Could not read all of Spar 1: .*404", done.err)
    assert "404" in entries(get_digest(workspace.store, 1), "coverage")[0].text


@pytest.mark.parametrize("title", ["Tea on the pier", "Guide to the underworld"])
def test_dice_in_a_skipped_thread_are_told_once_and_are_no_all_clear(auditor, forum, workspace, title):
    def night(*bodies):
        board = forum.publish_board(1, "Arena", [spar(1, posts=8), talk(2, title, bodies, ["Ada"])])
        auditor("watch", "add", board, "--rules", "fallen-grid", "--notify", "ada@example.org")
        auditor("scan", "--delay", 0)
        return recent_digests(workspace.store, 1)[0]

    assert night("She poured.").state is State.UNNEEDED
    told = night("She poured.", "She threw the pot, and her d20 came up 17.")
    assert (told.kind, told.state) == (Kind.UNCHECKED, State.WAITING)
    entry = entries(get_digest(workspace.store, told.number), "coverage")[0]
    assert (entry.label, entry.title) == ("Not checked", title)
    assert night("She poured.", "She threw the pot, and her d20 came up 17.", "Then a d6.").state is State.UNNEEDED


def test_a_scan_with_no_watch_says_so(auditor):
    assert "Nothing is watched" in auditor("scan").err
    assert auditor("scan", "--strict").code == 3


def test_digests_that_wait_for_mail_settings_are_a_trouble(auditor, forum):
    auditor("watch", "add", forum.publish(life_or_death(1)), "--notify", "ada@example.org")
    done = auditor("scan", "--delay", 0)
    assert done.code == 0
    assert "1 digest could not be sent yet" in done.err


def test_a_scan_whose_digests_were_not_written_fails(auditor, forum, monkeypatch):
    monkeypatch.setattr(closing, "write_digests", lambda *_: 1 / 0)
    auditor("watch", "add", forum.publish(spar(1)))
    done = auditor("scan", "--delay", 0)
    assert done.code == 2
    assert "The digests were not written" in done.err


def test_a_store_that_cannot_be_written_ends_the_command_and_the_next_resumes(auditor, forum, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    auditor("watch", "add", forum.publish(spar(1)))
    with monkeypatch.context() as broken:
        broken.setattr(worker, "SWEEP_SECONDS", 0.01)
        broken.setattr(table, "claim", full)
        assert "The disk is full." in auditor("scan", "--delay", 0).refusal
    assert "Scan 1 met 1 thread: 1 read." in auditor("scan", "--delay", 0).out


def test_settings_that_are_spoilt_during_a_scan_end_the_command(auditor, forum, tmp_path, monkeypatch):
    def spoil(_request):
        (tmp_path / "data" / "auditor.toml").write_text("dely = 1")
        return Reply(status=404)

    monkeypatch.setattr(attending, "UPKEEP_SECONDS", 0.01)
    forum.replies["/robots.txt"] = spoil
    auditor("watch", "add", forum.publish_board(1, "Arena", [spar(1)]))
    assert "Did you mean delay?" in auditor("scan", "--delay", 0).refusal


def test_a_damaged_queue_is_named_and_can_be_deleted(auditor, forum, tmp_path):
    auditor("watch", "add", forum.publish(spar(1)))
    queue = tmp_path / "data" / "queue.db"
    queue.write_text("Not a database. " * 100)
    assert f"Cannot use the job queue {queue}" in auditor("scan", "--delay", 0).refusal
    queue.unlink()
    assert "Scan 1 met 1 thread: 1 read." in auditor("scan", "--delay", 0).out


def test_a_close_look_reads_only_what_is_due(auditor, forum):
    auditor("watch", "add", forum.publish(spar(1)), "--every", 30)
    auditor("watch", "add", forum.publish(spar(2)))
    assert "1 thread: 1 read" in auditor("scan", "--close", "--delay", 0).out
    assert auditor("scan", "--close") == (0, "No closely watched fight is due.\n", "")
