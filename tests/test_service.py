"""Whole audits of a forum on loopback."""

from dataclasses import replace
from pathlib import Path

import pytest
from sqlmodel import update

from auditor import bundled
from auditor.demo.fixtures import load_fixture, parse_fixture
from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SettingsError, SourceError
from auditor.hearing import audit_copies
from auditor.results import Audit, Category
from auditor.service import run_audit
from auditor.site import Site
from auditor.sources import ReadOptions
from auditor.store import open_store, sqlite
from auditor.store.tables.copies import BlobRow

REROLLED = parse_fixture("""
post = [
  { author = "Wren", dice = "2d6: 4 3", body = "HP: 20/20" },
  { author = "Ash", dice = "2d6: 1 1", body = "rolling", later_deleted = true },
  { author = "Ash", dice = "2d6: 5 6", body = "HP: 17/20", later_only = true },
]
""")
EDITED = parse_fixture("""
post = [
  { author = "Wren", body = "Strike [roll=1d100+25]40[/roll]" },
  { author = "Ash", body = "Strike [roll=1d100+25]8[/roll]", later_body = "Strike [roll=1d100+25]71[/roll]" },
]
""")
HEALED = parse_fixture("""
post = [
  { author = "Wren", dice = "2d6: 4 3", body = "HP: 20/20\\nDamage: 3" },
  { author = "Ash", dice = "2d6: 5 2", body = "HP: 17/20\\nDamage: 2", later_body = "HP: 20/20\\nDamage: 2" },
  { author = "Wren", dice = "2d6: 1 3", body = "HP: 18/20\\nDamage: 0" },
]
""")


def audit(source: str | Path, data: Path, rules: str = "hivestuck", site: Site | None = None) -> Audit:
    return run_audit(
        [str(source)], rules=rules, site=site or Site(), options=ReadOptions(delay=0), data=data, database=None
    )


def tampering(result: Audit) -> list[tuple[str, str]]:
    return [(one.verdict.value, one.rule) for one in result.findings if one.category is Category.TAMPERING]


def test_a_changed_die_is_reported_on_every_later_audit(forum: Forum, tmp_path: Path) -> None:
    link = forum.publish(EDITED, later=False)
    first = audit(link, tmp_path, "fallen-grid")
    forum.publish(EDITED)
    second, third = audit(link, tmp_path, "fallen-grid"), audit(link, tmp_path, "fallen-grid")
    assert tampering(first) == []
    assert tampering(second) == tampering(third) == [("changed", "FG-34")]
    assert first.history
    assert third.history
    assert (third.history.copies, third.history.first_copied_at) == (3, first.history.this_copy_at)


def test_rewritten_hp_is_one_finding_and_not_a_slip_as_well(forum: Forum, tmp_path: Path) -> None:
    link = forum.publish(HEALED, later=False)
    assert audit(link, tmp_path).findings == ()
    forum.publish(HEALED)
    assert [(one.verdict, one.author) for one in audit(link, tmp_path).findings] == [("changed", "Ash")]


@pytest.mark.parametrize("platform", ["gaia-guild", "gaia-forum"])
def test_a_missing_post_is_confirmed_by_one_more_fetch(forum: Forum, tmp_path: Path, platform: str) -> None:
    fixture = replace(REROLLED, platform=platform)
    link = forum.publish(fixture, later=False)
    audit(link, tmp_path)
    forum.publish(fixture)
    assert tampering(audit(link, tmp_path)) == tampering(audit(link, tmp_path)) == [("changed", "HS-01")]
    assert sum(request.path == page_path(fixture) for request in forum.requests) == 4


@pytest.mark.parametrize("refused", [False, True])
def test_a_second_fetch_that_does_not_bear_it_out_accuses_nobody(forum: Forum, tmp_path: Path, refused: bool) -> None:
    whole = replace(REROLLED, posts=tuple(replace(post, later_deleted=False) for post in REROLLED.posts))
    link = forum.publish(REROLLED, later=False)
    audit(link, tmp_path)
    second = Reply("No.", 403) if refused else Reply(pages(whole, origin=forum.origin)[0])
    answers = iter([Reply(pages(REROLLED, origin=forum.origin)[0]), second])
    forum.replies[page_path(REROLLED)] = lambda _: next(answers)
    found = [verdict for verdict, rule in tampering(audit(link, tmp_path)) if rule == "HS-01"]
    assert found == (["question"] if refused else [])


def test_an_older_saved_page_is_no_deletion(forum: Forum, tmp_path: Path) -> None:
    growing = replace(REROLLED, posts=REROLLED.posts[::2])
    saved = tmp_path / "page.html"
    saved.write_text(pages(growing, later=False, origin=forum.origin)[0], encoding="utf-8")
    audit(forum.publish(growing), tmp_path)
    result = audit(saved, tmp_path)
    assert tampering(result) == []
    assert any("look older" in limit for limit in result.limits)


def test_a_stored_copy_gives_the_same_audit_offline(tmp_path: Path) -> None:
    with Forum() as forum:
        first = audit(forum.publish(REROLLED, later=False), tmp_path, site=Site(staff=("Wren",)))
        second = audit(forum.publish(REROLLED), tmp_path)
    with open_store(tmp_path) as store:
        copies = store.copies(first.thread.key)
    assert (audit_copies(copies[:1]), audit_copies(copies)) == (first, second)


def test_a_damaged_store_still_gives_the_report(forum: Forum, tmp_path: Path) -> None:
    (tmp_path / "auditor.db").write_bytes(b"not a database" * 100)
    result = audit(forum.publish(REROLLED), tmp_path)
    assert (len(result.posts), result.history) == (2, None)
    assert result.limits[0].startswith("This copy was not stored and was not compared")
    assert not result.compared


def test_a_locked_store_is_still_compared_with(forum: Forum, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    audit(forum.publish(REROLLED, later=False), tmp_path)
    with open_store(tmp_path) as store, store.database.transaction(writing=True):
        result = audit(forum.publish(REROLLED), tmp_path)
    assert tampering(result) == [("changed", "HS-01")]
    assert result.limits[0].startswith("This copy was not stored. Another program")


def test_an_audit_opens_the_store_once(forum: Forum, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    audit(forum.publish(REROLLED, later=False), tmp_path)
    opened = []
    monkeypatch.setattr("auditor.service.open_store", lambda *place: opened.append(place) or open_store(*place))
    result = audit(forum.publish(REROLLED), tmp_path)
    assert (len(opened), result.history and result.history.copies) == (1, 3)


def test_a_thread_that_cannot_be_read_makes_no_data_folder(forum: Forum, tmp_path: Path) -> None:
    with pytest.raises(SourceError):
        audit(f"{forum.origin}/thread/404", tmp_path / "data")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("its_game", "missed"), [("helluva", True), ("hivestuck", False)])
def test_a_damaged_neighbour_is_named_if_it_matters(forum: Forum, tmp_path: Path, its_game: str, missed: bool) -> None:
    scrap = load_fixture(bundled.folder("fixtures") / "demo" / "helluva-casual-scrap-one-slip.toml")
    audit(forum.publish(replace(scrap, id=1)), tmp_path, its_game)
    with open_store(tmp_path) as store, store.session(writing=True) as session:
        session.exec(update(BlobRow).values(content=b"damaged"))
    result = audit(forum.publish(replace(scrap, id=2)), tmp_path, "helluva")
    assert (len(result.findings), result.history and result.history.copies) == (1, 1)
    assert any(limit.startswith("The site's other stored threads could not") for limit in result.limits) == missed


def test_a_mistyped_game_is_refused_before_anything_is_fetched(forum: Forum, tmp_path: Path) -> None:
    with pytest.raises(SettingsError):
        audit(forum.publish(REROLLED), tmp_path, "hivestuk")
    assert forum.requests == []
