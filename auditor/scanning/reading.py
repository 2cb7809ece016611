"""Reads a watched thread, and keeps a copy unless it is plainly no fight."""

from dataclasses import dataclass, replace
from functools import partial

from auditor.errors import SourceError
from auditor.results import Verdict
from auditor.reviewing import standing
from auditor.scanning.sorting import Sort, sort_thread
from auditor.scanning.tails import read_tail
from auditor.service import take_copy
from auditor.site import Site
from auditor.sources import HostRefusesError, ReadOptions, read_thread
from auditor.sources.addresses import host_name
from auditor.standing import Standing
from auditor.store.formats import posts_hash
from auditor.thread import Capture
from auditor.workspace import Workspace


@dataclass(frozen=True)
class Errand:
    url: str
    from_desk: bool
    rules: str | None
    is_fight: bool  # it is watched by itself, or has been a fight: whatever it holds now, it is not skipped
    pinned: bool
    plain_pages: int  # that an earlier scan found to be plain roleplay


@dataclass(frozen=True)
class Reading:
    key: str
    title: str
    sort: Sort
    remark: str
    pages: int
    complete: bool = True
    posts_hash: str = ""
    open: bool = False
    high_stakes: bool = False


class _NoFightError(Exception):
    def __init__(self, reading: Reading) -> None:
        self.reading = reading


class Reader:
    def __init__(self, workspace: Workspace, errand: Errand) -> None:
        self._workspace, self._errand = workspace, errand
        self._first: Reading | None = None
        self.refusal: HostRefusesError | None = None

    def read(self) -> Reading:
        store, errand = self._workspace.store, self._errand
        site = self._workspace.site_at(host_name(errand.url))
        options = self._workspace.read_options(site, from_desk=errand.from_desk)
        if errand.plain_pages > 1 and not errand.is_fight and (reading := self._still_plain(site, options)):
            return reading
        try:
            capture = take_copy(store, partial(self._fetch, site, options), rules=errand.rules, site=site)
        except _NoFightError as skip:
            return skip.reading
        assert self._first
        return _as_it_stands(self._first, standing(store, capture.thread.key))

    def _still_plain(self, site: Site, options: ReadOptions) -> Reading | None:
        tail = read_tail(self._errand.url, self._errand.plain_pages, options)
        if tail is None:
            return None
        thread, pages = tail
        sort, remark = sort_thread(thread, self._errand.rules, site)
        return Reading(thread.key, thread.title, sort, remark, pages) if sort is Sort.PLAIN else None

    def _fetch(self, site: Site, options: ReadOptions) -> Capture:
        """Called a second time to confirm that a post is gone."""
        if self.refusal:
            raise self.refusal
        try:
            capture = read_thread([self._errand.url], options)
        except HostRefusesError as refusal:
            self.refusal = refusal
            raise
        self.refusal = HostRefusesError(capture.refusal) if capture.refusal else None
        self._first = self._first or self._sorted(capture, site)
        return capture

    def _sorted(self, capture: Capture, site: Site) -> Reading:
        thread, errand = capture.thread, self._errand
        sort, remark = (
            (Sort.FIGHT, "") if errand.is_fight else sort_thread(thread, errand.rules, site, pinned=errand.pinned)
        )
        pages = len({page.address.partition("#")[0] for page in capture.pages})
        reading = Reading(thread.key, thread.title, sort, remark, pages, thread.complete, posts_hash(thread))
        if sort is not Sort.FIGHT and not thread.complete:
            raise SourceError(f"It was not read whole, so it may hold a fight. {thread.gaps[0].message}")
        # What is stored already may have been a fight until its posts were removed.
        if not sort.copied and not self._workspace.store.thread(thread.key):
            raise _NoFightError(reading)
        return reading


def _as_it_stands(reading: Reading, now: Standing) -> Reading:
    if reading.sort is not Sort.FIGHT and not any(flag.verdict is Verdict.CHANGED for flag in now.flags):
        return reading
    is_open = bool(now.results) and not now.finished
    return replace(
        reading, sort=Sort.FIGHT, remark="", open=is_open, high_stakes=is_open and now.results[-1].high_stakes
    )
