import random
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from auditor.errors import StoreError
from auditor.store import Store, open_store
from auditor.store.formats import sha256
from auditor.store.lookup import find_thread
from auditor.thread import Capture, Page
from tests.store.samples import NOON, SITE, THREAD, Place, add, capture


def rows(store: Store, query: str) -> int:
    with store.database.transaction(writing=False) as connection:
        return int(connection.exec_driver_sql(query).scalar_one())


def test_a_copy_comes_back_whole_after_reopening(place: Place) -> None:
    pages = [Page("page-1.html", b"\x00\xff one"), Page("page-2.html", b"two"), Page("again.html", b"two")]
    with open_store(*place) as store:
        add(store, Capture(THREAD, tuple(pages), fetched=False))
    with open_store(*place) as store:
        (thread,), (copy,) = store.threads(), store.copies(THREAD.key)
        posts, stored_pages = store.originals(thread, copy)
    assert (copy.thread, copy.site, copy.rules, copy.fetched) == (THREAD, SITE, "hivestuck", False)
    assert (copy.started_at, copy.taken_at) == (NOON - timedelta(seconds=3), NOON)
    assert (stored_pages, sha256(posts)) == (pages, copy.hash)


def test_a_later_copy_leaves_the_earlier_as_it_was(place: Place) -> None:
    with open_store(*place) as store:
        add(store, capture("HP 12"))
        (first,) = store.copies(THREAD.key)
        add(store, capture(key="another thread"))
        assert add(store, capture("HP 20"), hours=1) == 2
        assert store.copies(THREAD.key)[0] == first
        thread = store.threads()[0]
    assert (thread.copies, thread.first_copied_at, thread.last_copied_at) == (2, NOON, NOON + timedelta(hours=1))


def test_new_adverts_round_the_same_posts_add_no_bytes(place: Place) -> None:
    size = "SELECT sum(length(content)) FROM blobs"
    page = b"<div>a post</div>" * 10_000
    with open_store(*place) as store:
        add(store, capture(page=page))
        before = rows(store, size)
        add(store, capture(page=page + random.Random(1).randbytes(5000)), hours=1)
        assert rows(store, size) == before < len(page) / 20
        assert store.originals(store.threads()[0], store.copies(THREAD.key)[1])[1][0].content == page


def test_saved_files_do_not_stand_in_for_fetched_pages(place: Place) -> None:
    with open_store(*place) as store:
        add(store, capture(fetched=False))
        add(store, capture(fetched=True))
        assert [copy.pages_from for copy in store.copies(THREAD.key)] == [1, 2]


def test_any_forum_text_can_be_stored(place: Place) -> None:
    nasty = "a\0b\udcff'); DROP TABLE threads; -- %s :name 🎲"
    thread = replace(capture(nasty).thread, key=nasty, title=nasty, url=nasty)
    with open_store(*place) as store:
        add(store, Capture(thread, (Page(nasty, b""),), fetched=False))
        (listed,) = store.threads()
        assert store.copies(nasty)[0].thread == store.copies(listed.key)[0].thread == thread
    assert listed.title.endswith("DROP TABLE threads; -- %s :name 🎲")


def test_forgetting_removes_one_thread_and_frees_no_number(place: Place) -> None:
    with open_store(*place) as store:
        add(store, capture(key="kept"))
        add(store, capture(key="forgotten"))
        store.forget(store.threads()[1])
        for table in ("blobs", "copies", "pages"):
            assert rows(store, f"SELECT count(*) FROM {table} WHERE thread_id = 2") == 0
        add(store, capture(key="new"))
        assert [(thread.number, thread.key) for thread in store.threads()] == [(1, "kept"), (3, "new")]


def test_bytes_that_no_longer_match_their_hash_are_refused(place: Place) -> None:
    with open_store(*place) as store:
        add(store, capture())
        with store.database.transaction(writing=True) as connection:
            connection.exec_driver_sql(
                "UPDATE blobs SET content = (SELECT content FROM blobs WHERE hash IN (SELECT hash FROM pages))"
            )
        with pytest.raises(StoreError, match=r"no longer matches its hash.*copies forget 1"):
            store.copies(THREAD.key)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("1", 1),
        ("https://www.rp.example/thread/12/renamed?page=3#scrollTo=9", 1),
        ("rp.example/post/7/thread", 1),
        ("http://avatar2.gaiaonline.com/guilds/viewtopic.php?page=last&t=12", 2),
        ("https://www.gaiaonline.com/forum/roleplay/slug/t.12_16/", 3),
        ("https://other.example/thread/12", None),
        ("https://rp.example/thread/120", None),
        ("4", None),
        ("tide", None),
    ],
)
def test_a_thread_is_found_by_number_or_any_link(tmp_path: Path, name: str, number: int | None) -> None:
    with open_store(tmp_path) as store:
        for key in (THREAD.key, "gaia-guild:gaiaonline.com/12", "gaia-forum:gaiaonline.com/12"):
            add(store, capture(key=key))
        if number:
            assert find_thread(store, name).number == number
        else:
            with pytest.raises(StoreError, match="auditor copies list"):
                find_thread(store, name)
