"""Reads a watched thread, and keeps a copy unless it is plainly no fight."""

from dataclasses import dataclass, replace

from auditor.errors import SourceError
from auditor.results import Verdict
from auditor.reviewing import standing
from auditor.scanning.sorting import Sort, sort_thread, turns_decide
from auditor.scanning.tails import read_tail
from auditor.service import take_copy
from auditor.sources import HostRefusesError, read_thread
from auditor.sources.addresses import host_name
from auditor.store.formats import posts_hash
from auditor.thread import Capture, Thread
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
    remark: str  # why it is no fight, or what is missing of one
    pages: int
    complete: bool = True
    posts_hash: str = ""
    open: bool = False
    high_stakes: bool = False


class _NotCopiedError(Exception):
    def __init__(self, capture: Capture) -> None:
        self.capture = capture


class Reader:
    def __init__(self, workspace: Workspace, errand: Errand) -> None:
        self._store, self._errand = workspace.store, errand
        self._site = workspace.site_at(host_name(errand.url))
        self._options = workspace.read_options(self._site, from_desk=errand.from_desk)
        self._sorted: tuple[Sort, str] | None = (Sort.FIGHT, "") if errand.is_fight else None
        self.refusal: HostRefusesError | None = None

    def read(self) -> Reading:
        if self._errand.plain_pages > 1 and not self._errand.is_fight and (reading := self._still_plain()):
            return reading
        try:
            capture = take_copy(self._store, self._fetch, rules=self._errand.rules, site=self._site)
        except _NotCopiedError as skipped:
            return _reading(skipped.capture, *self._sort(skipped.capture.thread))
        now = standing(self._store, capture.thread.key)
        has_turns = self._sorted is None and now.checked + now.partial + now.unchecked
        tampered = any(flag.verdict is Verdict.CHANGED for flag in now.flags)
        reading = _reading(capture, *((Sort.FIGHT, "") if has_turns or tampered else self._sort(capture.thread)))
        is_open = reading.sort is Sort.FIGHT and bool(now.results) and not now.finished
        return replace(reading, open=is_open, high_stakes=is_open and now.results[-1].high_stakes)

    def _still_plain(self) -> Reading | None:
        tail = read_tail(self._errand.url, self._errand.plain_pages, self._options)
        if tail is None:
            return None
        thread, pages = tail
        sort, remark = sort_thread(thread, self._errand.rules, self._site)
        return Reading(thread.key, thread.title, sort, remark, pages) if sort is Sort.PLAIN else None

    def _fetch(self) -> Capture:
        """Called a second time to confirm that a post is gone."""
        if self.refusal:
            raise self.refusal
        try:
            capture = read_thread([self._errand.url], self._options)
        except HostRefusesError as refusal:
            self.refusal = refusal
            raise
        self.refusal = HostRefusesError(capture.refusal) if capture.refusal else None
        if not self._is_wanted(capture.thread):
            raise _NotCopiedError(capture)
        return capture

    def _is_wanted(self, thread: Thread) -> bool:
        if self._errand.is_fight or turns_decide(thread, pinned=self._errand.pinned):
            return True
        # What is stored already may have been a fight until its posts were removed.
        return self._sort(thread)[0].copied or self._store.thread(thread.key) is not None

    def _sort(self, thread: Thread) -> tuple[Sort, str]:
        self._sorted = self._sorted or sort_thread(thread, self._errand.rules, self._site, pinned=self._errand.pinned)
        return self._sorted


def _reading(capture: Capture, sort: Sort, remark: str) -> Reading:
    thread, pages = capture.thread, len({page.address.partition("#")[0] for page in capture.pages})
    if not thread.complete:
        remark = thread.gaps[0].message
        if sort is not Sort.FIGHT:
            raise SourceError(f"It was not read whole, so it may hold a fight. {remark}")
    return Reading(thread.key, thread.title, sort, remark, pages, thread.complete, posts_hash(thread))
