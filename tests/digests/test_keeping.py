import os
from datetime import timedelta

import pytest
from sqlmodel import select

from auditor.cli import main
from auditor.digests import Kind, get_digest, plain_text
from auditor.store.tables.digests import DigestPartRow, DigestRow, ToldRow
from tests.digests.nights import HONEST, SLIPS, entries, findings


def pages(nights):
    return sorted((nights.workspace.data / "digests").iterdir())


def test_a_digest_is_saved_in_private(nights):
    nights.night(nights.read(SLIPS))
    (page,) = pages(nights)
    assert page.name == "2025-03-01-digest-1.html"
    assert "HS-61" in page.read_text(encoding="utf-8")
    if os.name == "posix":
        assert (page.parent.stat().st_mode & 0o777, page.stat().st_mode & 0o777) == (0o700, 0o600)


def test_a_folder_that_cannot_be_written_costs_only_the_page(nights, caplog):
    (nights.workspace.data / "digests").write_text("in the way")
    assert len(findings(nights.night(nights.read(SLIPS)))) == 2
    assert "could not be saved" in caplog.text


def test_a_forgotten_thread_leaves_no_words_behind(nights, capsys):
    nights.night(nights.read(SLIPS))
    nights.night(nights.read(HONEST))
    assert main(["copies", "forget", "1", "--yes", "--data", str(nights.workspace.data)]) == 0
    kept = b"".join(path.read_bytes() for path in nights.workspace.data.rglob("*") if path.is_file())
    assert (b"Yevane" in kept, b"last ferry" in kept, b"washing-up" in kept) == (False, False, True)
    assert [page.name for page in pages(nights)] == ["2025-03-02-digest-2.html"]
    digest = get_digest(nights.store, 1)
    assert digest.kind is Kind.QUIET
    assert "forgotten since: 1 thread" in plain_text(digest)


def test_old_digests_go_and_what_never_arrived_is_told_again(nights_anywhere):
    nights = nights_anywhere
    duel, spar = nights.read(SLIPS), nights.read(HONEST)
    nights.night(duel)
    nights.night(spar)
    (nights.workspace.data / "digests" / "my notes.html").touch()
    with nights.store.session(writing=True) as session:
        session.get(DigestRow, 2).state = "sent"
        for row in session.exec(select(DigestRow)):
            row.written_at -= timedelta(days=91)
    nights.night()
    assert [one.number for one in nights.listed()] == [3]
    assert [page.name for page in pages(nights)] == ["2025-03-03-digest-3.html", "my notes.html"]
    digest = nights.night(duel, spar)
    assert (len(findings(digest)), [entry.title for entry in entries(digest, "ready")]) == (2, [duel.title])


def test_the_least_that_was_ever_stored_is_still_read_and_so_is_more(nights):
    duel = nights.read(SLIPS, posts=5)
    (flag,) = nights.flags(duel)
    nights.night(duel)
    item = f'{{"why": "new", "key": "{flag.key}", "verdict": "error", "rule": "HS-61", "post_id": "5", "novelty": 1}}'
    with nights.store.session(writing=True) as session:
        session.get(
            DigestRow, 1
        ).scan = '{"started_at": "2025-03-01 04:00Z", "ended_at": "2025-03-01 04:09Z", "watches": 1}'
        session.get(
            DigestPartRow, (1, 0)
        ).content = f'{{"state": "read", "title": "T", "url": null, "items": [{item}]}}'
        session.exec(select(ToldRow).where(ToldRow.topic == f"finding:{flag.key}")).one().value = item
    assert findings(get_digest(nights.store, 1)) == [flag.key]
    assert findings(nights.night(duel)) == []


@pytest.mark.parametrize("number", [-1, 0, 7, 10**30])
def test_there_is_no_digest_of_another_number(nights_anywhere, number):
    assert get_digest(nights_anywhere.store, number) is None
