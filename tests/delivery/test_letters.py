import re
from dataclasses import replace

import pytest

from auditor.delivery import attachments, send_waiting
from auditor.digests import State
from tests.delivery.servers import body, files, mail_server
from tests.digests.nights import HONEST, HOSTILE, SLIPS, WREN, failed, findings

GMAIL_CLIPS_AT = 102_000


def flood(nights, monkeypatch, number, words="A slip."):
    nights.pretend(
        monkeypatch, lambda flag: [replace(flag, key=f"k{n}", message=f"<{n}> {words}") for n in range(number)]
    )
    return nights.read(SLIPS, posts=5)


def named(text):
    return {int(number) for number in re.findall(r"(?:<|&lt;)(\d+)(?:>|&gt;)", text)}


def test_a_mail_has_its_headers_both_bodies_and_the_report(nights, inbox):
    nights.configure(inbox.settings(more='[desk]\nurl = "https://desk.example.org/"'))
    nights.night(nights.read(SLIPS, title=HOSTILE), nights.read(HONEST, posts=8), failed(HOSTILE, HOSTILE))
    send_waiting(nights.workspace)
    (mail,) = inbox.mails
    assert (mail["From"], mail["To"], mail["Bcc"], inbox.asked) == (
        "Thread auditor <auditor@example.org>",
        WREN,
        None,
        [WREN],
    )
    assert (mail["Auto-Submitted"], mail["Date"].datetime.tzinfo is not None) == ("auto-generated", True)
    assert re.fullmatch(r"<\w+@example\.org>", mail["Message-ID"])
    kinds = ["multipart/mixed", "multipart/alternative", "text/plain", "text/html", "text/html"]
    assert [(part.get_content_type(), part.defects) for part in mail.walk()] == [(kind, []) for kind in kinds]
    assert all("https://desk.example.org/digests/1" in body(mail, kind) for kind in ("plain", "html"))
    ((name, report),) = files(mail).items()
    assert re.fullmatch(r"thread-1-[a-z0-9-]+\.html", name)
    assert ("Ledger, turn by turn" in report, "<script" in report) == (True, False)
    assert inbox.raw[0].isascii()
    assert max(map(len, inbox.raw[0].split(b"\r\n"))) <= 78


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../Été: a/b\\c.exe", "thread-7-ete-a-b-c-exe.html"),
        ("決闘", "thread-7.html"),
        ("x" * 99, f"thread-7-{'x' * 40}.html"),
    ],
)
def test_file_names_are_safe(title, name):
    assert attachments.file_name(7, title) == name


@pytest.mark.parametrize(("number", "words"), [(2000, "A slip."), (60, "決闘<&" * 500)], ids=["many", "long"])
def test_a_flood_is_cut_to_size_and_attached_whole(nights, inbox, monkeypatch, number, words):
    nights.configure(inbox.settings())
    duel = flood(nights, monkeypatch, number, words)
    nights.night(duel, failed())
    send_waiting(nights.workspace)
    (mail,) = inbox.mails
    assert len(next(mail.iter_parts()).as_bytes()) < GMAIL_CLIPS_AT
    shown = named(body(mail, "html"))
    assert 0 < len(shown) < number
    assert f"{number - len(shown)} more did not fit. See the whole digest in the attached whole-digest.html" in body(
        mail, "html"
    )
    assert "The forum answered 503" in body(mail)
    assert named(files(mail)["whole-digest.html"]) == set(range(number))
    assert findings(nights.night(duel)) == []


def test_what_a_small_server_cannot_carry_comes_in_later_digests(nights, monkeypatch):
    duel = flood(nights, monkeypatch, 100)
    with mail_server(data_size_limit=120_000) as inbox:
        nights.configure(inbox.settings())
        for _ in range(4):
            nights.night(duel)
            assert send_waiting(nights.workspace).problems == ()
    assert sorted(number for mail in inbox.mails for number in named(body(mail))) == list(range(100))
    assert files(inbox.mails[0]) == {}
    assert "will come in the next digest" in body(inbox.mails[0], "html")
    assert nights.listed()[0].state is State.UNNEEDED


def test_attachments_stop_at_their_cap_and_the_mail_says_so(nights, inbox, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_BYTES", 50_000)
    nights.configure(inbox.settings())
    nights.night(nights.read(HONEST), nights.read(SLIPS))
    send_waiting(nights.workspace)
    assert list(files(inbox.mails[0])) == ["thread-2-prp-the-last-ferry-sarrow-vs-yevane.html"]
    assert "Not attached: 1 report." in body(inbox.mails[0])


def test_a_large_boards_routine_does_not_lengthen_the_mail(nights, inbox):
    nights.configure(inbox.settings())
    nights.night(failed(), *(replace(failed(f"Sheet {n}", "No fight.", "skipped"), new=True) for n in range(40)))
    send_waiting(nights.workspace)
    assert (body(inbox.mails[0]).count("* Skipped"), "28 more did not fit" in body(inbox.mails[0])) == (12, True)
