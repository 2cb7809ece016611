"""A whole audit: read the thread, keep the copy, replay the fight, and compare with the earlier copies."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from auditor.errors import SourceError, StoreError
from auditor.evidence import needs_second_fetch
from auditor.games import game_named
from auditor.hearing import audit_copies, evidence_in
from auditor.reporting.standings import standing_of
from auditor.results import Audit
from auditor.review.decisions import ChooseGame, Decision
from auditor.site import Site
from auditor.sources import ReadOptions, read_thread
from auditor.store import Store, StoredCopy, open_store
from auditor.store.decisions import decisions_on
from auditor.store.formats import hash_of, thread_in_pieces
from auditor.store.standings import put_standing
from auditor.thread import Capture


def run_audit(
    sources: Sequence[str], *, rules: str | None, site: Site, options: ReadOptions, data: Path, database: str | None
) -> Audit:
    """A store that fails costs the user the copy, and is named in the report's limits, but never the report."""
    if rules:
        game_named(rules)  # a mistyped name is refused before the forum is troubled
    with ExitStack() as stack:
        # Opened only once there is a copy to keep, so that a mistyped link makes no data folder.
        keeper = _Keeper(
            lambda: stack.enter_context(open_store(data, database)), rules, replace(site, dice=options.dice)
        )
        _read_and_confirm(partial(read_thread, sources, options), keeper.keep)
        return keeper.report()


def take_copy(
    store: Store, read: Callable[[], Capture], *, rules: str | None, site: Site, supplied_by: str | None = None
) -> Capture:
    """Stores what `read` gives, and returns it. `read` is called once more if a post has gone missing."""

    def keep(capture: Capture, started_at: datetime) -> Sequence[StoredCopy]:
        now = datetime.now(UTC)
        store.add(capture, started_at=started_at, taken_at=now, rules=rules, site=site, supplied_by=supplied_by)
        hashes = [version.thread_hash for version in store.versions(capture.thread.key)]
        # Unpacking every copy is most of the cost of a night on which nothing happened.
        return () if len(set(hashes[-3:])) == 1 and len(hashes) > 2 else store.copies(capture.thread.key)

    return _read_and_confirm(read, keep)


def _read_and_confirm(
    read: Callable[[], Capture], keep: Callable[[Capture, datetime], Sequence[StoredCopy]]
) -> Capture:
    started_at = datetime.now(UTC)
    capture = read()
    copies = keep(capture, started_at)
    if copies and needs_second_fetch(evidence_in(copies, copies[-1].site.dice_bots)):
        started_at = datetime.now(UTC)
        # If it fails, the missing post stays a question, whose message says why.
        with suppress(SourceError):
            again = read()
            if again.thread.complete and again.thread.key == capture.thread.key:
                keep(again, started_at)
    return capture


@dataclass
class _Keeper:
    """Stores each capture, or failing that holds it in memory after whatever copies could be read."""

    open_store: Callable[[], Store]
    rules: str | None
    site: Site
    store: Store | None = None
    copies: list[StoredCopy] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    stored: int = 0  # how many of `copies` are in the store
    failure: str | None = None
    compared: bool = True

    def keep(self, capture: Capture, started_at: datetime) -> list[StoredCopy]:
        taken_at = datetime.now(UTC)
        if self.failure is None:
            self._add(capture, started_at, taken_at)
        if self.failure is not None:
            number, digest = len(self.copies) + 1, hash_of(thread_in_pieces(capture.thread))
            self.copies.append(
                StoredCopy(
                    number, capture.thread, started_at, taken_at, capture.fetched, self.rules, self.site, digest, number
                )
            )
        return self.copies

    def report(self) -> Audit:
        audit = self._audit()
        if self.failure is None:
            if audit.thread.complete or self.stored == 1:  # a missing page must not clear findings from the queue
                self._note_standing(audit)
            return audit
        stored = self.stored and audit.history and replace(audit.history, copies=self.stored)
        return replace(audit, limits=(self.failure, *audit.limits), history=stored or None, compared=self.compared)

    def _audit(self) -> Audit:
        decisions = [one for one in self.decisions if not (self.rules and isinstance(one.act, ChooseGame))]
        if self.store:
            try:
                return audit_copies(self.copies, self.store.neighbours, decisions)
            except StoreError as error:
                self.failure = self.failure or f"The site's other stored threads could not be read. {error}"
        return audit_copies(self.copies, decisions=decisions)

    def _note_standing(self, audit: Audit) -> None:
        """For the desk's queue, which works it out for itself if this fails."""
        with suppress(StoreError):
            if self.store and (thread := self.store.thread(audit.thread.key)):
                put_standing(self.store, standing_of(audit, thread.number), basis="")

    def _add(self, capture: Capture, started_at: datetime, taken_at: datetime) -> None:
        number, compared = None, False
        try:
            store = self.store = self.store or self.open_store()
            try:
                number = store.add(capture, started_at=started_at, taken_at=taken_at, rules=self.rules, site=self.site)
            finally:
                # A full or locked store can still be read. Another audit may have added a copy since.
                self.copies = store.copies(capture.thread.key, {number: capture.thread} if number else {})[:number]
                self.decisions = decisions_on(store, capture.thread.key)
                self.stored, compared = len(self.copies), True
        except StoreError as error:
            self.compared = compared
            kept = "was not stored" if number is None else "was stored"
            unseen = "" if compared else f" {'and' if number is None else 'but'} was not compared with earlier copies"
            self.failure = f"This copy {kept}{unseen}. {error}"
