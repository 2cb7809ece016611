import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from auditor.delivery import Delivery, outbox, retry_waiting, send_waiting, sending
from auditor.digests import State
from auditor.jobs.duties import CHORES
from auditor.review.decisions import Grade
from auditor.scanning.watches import change_watch, list_watches, remove_watch
from auditor.site import Site
from auditor.store.tables.digests import DigestRow
from auditor.thread import Capture
from tests.delivery.servers import body, dead_port, files
from tests.digests.nights import ASH, HONEST, SLIPS, WREN, failed, findings

SEND = "import sys, socket; socket.getfqdn = lambda: 'auditor.test'; from auditor.cli import main; main(sys.argv[1:])"


def test_without_a_server_nothing_is_lost(nights_anywhere, inbox):
    nights = nights_anywhere
    nights.night(nights.read(SLIPS, posts=5))
    assert send_waiting(nights.workspace) == Delivery(0, 1, ("No mail server is set. Fill in [mail] in auditor.toml.",))
    with dead_port() as dead:
        nights.configure(dead.settings())
        nights.night(failed())
        delivery = send_waiting(nights.workspace)
    assert (delivery.waiting, len(delivery.problems)) == (2, 1)
    assert all(one.delivery.startswith("Waiting. The mail server 127.0.0.1") for one in nights.listed())
    nights.configure(inbox.settings())
    assert [send_waiting(nights.workspace), send_waiting(nights.workspace)] == [Delivery(2, 0, ()), Delivery(0, 0, ())]
    assert ["HS-61" in body(mail) for mail in inbox.mails] == [True, False]
    assert all(one.delivery.startswith("Sent ") for one in nights.listed())


def test_mistyped_settings_are_a_problem_and_not_a_crash(nights):
    nights.night(failed())
    nights.configure("[mail")
    delivery = send_waiting(nights.workspace)
    assert (delivery.waiting, "auditor.toml" in delivery.problems[0]) == (1, True)


def test_a_retry_is_the_same_mail(nights, inbox):
    offered = []
    inbox.on_data = lambda mail: offered.append(mail) or ("451 Try later" if len(offered) == 1 else None)
    nights.configure(inbox.settings())
    nights.night(failed())
    assert "451 Try later" in send_waiting(nights.workspace).problems[0]
    assert send_waiting(nights.workspace).sent == 1
    assert len({(mail["Message-ID"], mail["Date"]) for mail in offered}) == 1


def test_a_refused_address_is_kept_and_holds_up_nobody(nights, inbox):
    inbox.refusals[ASH] = "550 No such user"
    nights.configure(inbox.settings())
    for overseer in (ASH, ASH, WREN):
        nights.night(failed(), to=overseer)
    delivery = send_waiting(nights.workspace)
    assert (delivery.sent, delivery.waiting, inbox.asked) == (1, 2, [ASH, WREN])
    assert [one.state for one in nights.listed()] == [State.SENT, State.REFUSED, State.REFUSED]
    assert f"refused {ASH} (550 No such user)" in nights.listed()[1].delivery
    make_due(nights, 1)
    retry_waiting(nights.workspace)
    assert inbox.asked == [ASH, WREN]
    inbox.refusals.clear()
    assert send_waiting(nights.workspace) == Delivery(2, 0, ())


def make_due(nights, number):
    with nights.store.session(writing=True) as session:
        session.get(DigestRow, number).next_try_at = datetime.now(UTC)


def test_the_chore_waits_longer_each_time(nights, inbox):
    assert retry_waiting in CHORES
    inbox.refusals[WREN] = "450 Greylisted"
    nights.configure(inbox.settings())
    nights.night(failed())
    pauses = []
    for _ in range(8):
        before = datetime.now(UTC)
        retry_waiting(nights.workspace)
        retry_waiting(nights.workspace)
        pauses.append((outbox.pending(nights.store)[0].next_try_at - before) // timedelta(minutes=1))
        make_due(nights, 1)
    assert (pauses, len(inbox.asked)) == ([2, 4, 8, 16, 32, 64, 120, 120], 8)


def test_the_chore_keeps_one_overseers_mails_in_order(nights, inbox):
    nights.night(failed("First"))
    send_waiting(nights.workspace)
    nights.configure(inbox.settings())
    nights.night(failed("Second"))
    retry_waiting(nights.workspace)
    assert ["First" in body(mail) for mail in inbox.mails] == [True, False]


def test_while_one_sends_others_can_write_and_cannot_send(nights_anywhere, inbox, monkeypatch):
    nights, talking, go_on = nights_anywhere, threading.Event(), threading.Event()
    inbox.on_data = lambda _mail: talking.set() or (go_on.wait(60) and None)
    nights.configure(inbox.settings())
    nights.night(failed())
    with ThreadPoolExecutor() as pool:
        try:
            first = pool.submit(send_waiting, nights.workspace)
            assert talking.wait(60)
            nights.night(failed(), to=ASH)
            with monkeypatch.context() as patch:
                patch.setattr(sending, "PATIENCE_SECONDS", 0)
                assert send_waiting(nights.workspace) == Delivery(0, 2, (sending.BUSY,))
            others = [pool.submit(send_waiting, nights.workspace) for _ in range(3)]
        finally:
            go_on.set()
        assert sum(one.result().sent for one in (first, *others)) == 2
    assert [mail["To"] for mail in inbox.mails] == [WREN, ASH]


def test_a_killed_sender_holds_nobody_up(nights_anywhere, inbox):
    nights, database = nights_anywhere, nights_anywhere.workspace.database
    nights.configure((f'database = "{database}"\n' if database else "") + inbox.settings())
    nights.night(failed())
    inbox.on_data = lambda _mail: sender.kill() or "451 Gone"
    with subprocess.Popen([sys.executable, "-c", SEND, "mail", "send", "--data", nights.workspace.data]) as sender:
        assert sender.wait(120) != 0
    inbox.on_data = None
    assert inbox.asked == [WREN]
    assert send_waiting(nights.workspace) == Delivery(1, 0, ())


def test_a_finding_dismissed_in_the_outbox_is_in_no_part_of_the_mail(nights, inbox):
    duel = nights.read(SLIPS)
    nights.night(duel)
    kept, dismissed = nights.flags(duel)
    nights.judge(duel, dismissed)
    nights.configure(inbox.settings())
    send_waiting(nights.workspace)
    (mail,) = inbox.mails
    (report,) = files(mail).values()
    saved = next((nights.workspace.data / "digests").iterdir()).read_text(encoding="utf-8")
    for text in (body(mail), body(mail, "html"), report, saved):
        assert (kept.rule in text, dismissed.message in text, "Agreed in chat" in text) == (True, False, False)
    assert "1 finding that staff dismissed" in report
    assert "1 decision needed" in mail["Subject"]
    assert nights.listed()[0].subject == mail["Subject"]
    nights.undo(duel)
    assert findings(nights.night(duel)) == [dismissed.key]


@pytest.mark.parametrize("since", ["dismissed", "dismissed and put right", "forgotten", "graded"])
def test_a_digest_with_nothing_left_to_say_is_not_sent(nights, inbox, since):
    visit = nights.read(HONEST) if since == "graded" else nights.read(SLIPS, posts=5)
    nights.night(visit)
    if since == "graded":
        nights.decide(visit, Grade())
    elif since == "forgotten":
        nights.store.forget(nights.store.thread(visit.key))
    else:
        nights.judge(visit, nights.flags(visit)[0])
    if since == "dismissed and put right":
        nights.read(SLIPS, posts=5, edit=("for 8 damage", "for 6 damage"))
    nights.configure(inbox.settings())
    assert (send_waiting(nights.workspace), inbox.asked) == (Delivery(0, 0, ()), [])


@pytest.mark.parametrize("since", ["confirmed by staff", "no longer found"])
def test_a_finding_settled_in_the_outbox_asks_for_no_decision(nights, inbox, since):
    duel = nights.read(SLIPS, posts=5)
    nights.night(duel)
    if since == "no longer found":
        nights.read(SLIPS, posts=5, edit=("for 8 damage", "for 6 damage"))
    else:
        nights.judge(duel, nights.flags(duel)[0], upheld=True)
    nights.configure(inbox.settings())
    send_waiting(nights.workspace)
    assert "1 finding for the record" in inbox.mails[0]["Subject"]
    assert f"Error, {since}" in body(inbox.mails[0])


@pytest.mark.parametrize("removed", ["overseer", "watch"])
def test_a_removed_overseer_gets_nothing_and_hears_it_all_if_added_again(nights_anywhere, inbox, removed):
    nights = nights_anywhere
    duel = nights.read(SLIPS)
    told = findings(nights.night(duel))
    nights.night(duel, to=ASH)
    if removed == "watch":
        remove_watch(nights.store, 1)
    else:
        change_watch(nights.workspace, 1, rules=None, overseers=[ASH], every_minutes=None)
    nights.configure(inbox.settings())
    assert (send_waiting(nights.workspace), inbox.asked) == (Delivery(1, 0, ()), [ASH])
    assert nights.listed()[1].delivery == "Not sent: its overseer no longer has any watch."
    for watch in list_watches(nights.store):
        remove_watch(nights.store, watch.number)
    assert findings(nights.night(duel)) == told != []


def test_an_overseer_who_lost_one_watch_hears_only_of_the_other(nights_anywhere, inbox):
    nights = nights_anywhere
    duel, spar = nights.read(SLIPS, gap=True), nights.read(HONEST)
    told = findings(nights.night(duel, spar))
    remove_watch(nights.store, 1)
    nights.configure(inbox.settings())
    send_waiting(nights.workspace)
    (mail,) = inbox.mails
    assert (duel.title in body(mail), spar.title in body(mail), len(files(mail))) == (False, True, 1)
    assert "[Thread auditor] 1 fight ready to grade" in mail["Subject"]
    assert "forgotten" not in body(mail)
    assert findings(nights.night(duel, spar)) == told != []


def test_a_digest_is_not_sent_if_all_its_news_was_of_a_lost_watch(nights, inbox):
    nights.night(nights.read(SLIPS))
    nights.outcome(([WREN], []))
    remove_watch(nights.store, 1)
    nights.configure(inbox.settings())
    assert (send_waiting(nights.workspace), inbox.asked) == (Delivery(0, 0, ()), [])


def test_an_attached_report_advises_the_desk(nights, inbox):
    duel = nights.read(SLIPS)
    thread = nights.store.copies(duel.key)[0].thread
    now = datetime.now(UTC)
    nights.store.add(Capture(thread, (), True), started_at=now, taken_at=now, rules=None, site=Site())
    nights.night(duel)
    nights.configure(inbox.settings())
    send_waiting(nights.workspace)
    (report,) = files(inbox.mails[0]).values()
    assert ("--rules" in report, "name the game at the top of the desk" in report) == (False, True)
