"""The files in released/ are what a release wrote. Never rewrite one: add another beside it."""

import shutil
from dataclasses import MISSING, fields, replace
from pathlib import Path

import pytest

from auditor.errors import StoreError
from auditor.store import open_store
from auditor.store.formats import dump_site, load_site, load_thread, thread_in_pieces
from tests.store.samples import LINE, NOON, POST, ROLL, SITE, THREAD

RELEASED = Path(__file__).with_name("released")


def test_format_1_still_reads() -> None:
    assert load_thread((RELEASED / "thread-1.json").read_bytes()) == THREAD
    assert load_site((RELEASED / "site-1.json").read_bytes()) == SITE


def test_a_database_of_the_first_release_still_opens(tmp_path: Path) -> None:
    shutil.copy(RELEASED / "0001.sqlite", tmp_path / "auditor.db")
    with open_store(tmp_path) as store:
        (copy,) = store.copies(THREAD.key)
        assert (copy.thread, copy.site, copy.taken_at) == (THREAD, SITE, NOON)
        assert store.originals(store.threads()[0], copy)[1][0].content == b"<html>"


def test_every_field_survives_storing() -> None:
    newest = replace(THREAD, dates_guessed=True, posts=(replace(POST, bot=True),))
    for sample in (newest, newest.posts[0], LINE, ROLL, LINE.quotes[0], THREAD.gaps[0]):
        for field in fields(sample):
            assert field.default is MISSING or getattr(sample, field.name) != field.default, f"Store {field.name} too"
    assert load_thread(b"".join(thread_in_pieces(newest))) == newest
    assert load_site(dump_site(SITE)) == SITE


def test_a_newer_format_is_refused() -> None:
    with pytest.raises(StoreError, match="newer release"):
        load_thread(b'{"format": 2}')
