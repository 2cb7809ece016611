"""A whole audit: read the thread, keep the copy, replay the fight, and compare with the earlier copies."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from auditor.errors import SourceError, StoreError
from auditor.evidence import Copy, Rulebook, add_evidence, needs_second_fetch
from auditor.games import game_named
from auditor.reading.bots import credit_rolls
from auditor.referee import as_posted, audit_thread
from auditor.replay.game import Game
from auditor.results import Aftermath, Audit, History
from auditor.site import Site
from auditor.sources import ReadOptions, read_thread
from auditor.store import StoredCopy, open_store
from auditor.store.formats import dump_thread, sha256
from auditor.thread import Capture, Thread

Neighbours = Callable[[StoredCopy], Sequence[StoredCopy]]  # as `Store.neighbours`


def run_audit(
    sources: Sequence[str], *, rules: str | None, site: Site, options: ReadOptions, data: Path, database: str | None
) -> Audit:
    """A store that fails costs the user the copy, and is named in the report's limits, but never the report."""
    if rules:
        game_named(rules)  # a mistyped name is refused before the forum is troubled
    keeper = _Keeper(data, database, rules, replace(site, dice=options.dice))
    started_at = datetime.now(UTC)
    keeper.keep(read_thread(sources, options), started_at)
    if needs_second_fetch(_evidence(keeper.copies)):
        started_at = datetime.now(UTC)
        # If it fails, the missing post stays a question, whose message says why.
        with suppress(SourceError):
            again = read_thread(sources, options)
            if again.thread.complete and again.thread.key == keeper.copies[-1].thread.key:
                keeper.keep(again, started_at)
    audit = audit_copies(keeper.copies, keeper.neighbours)
    if keeper.failure is None:
        return audit
    stored = keeper.stored and audit.history and replace(audit.history, copies=keeper.stored)
    return replace(audit, limits=(keeper.failure, *audit.limits), history=stored or None, compared=keeper.compared)


def audit_copies(copies: Sequence[StoredCopy], neighbours: Neighbours = lambda _copy: ()) -> Audit:
    """Audit the last copy by the rules and settings stored with it. Needs no network, and repeats exactly."""
    last = copies[-1]
    evidence = _evidence(copies)
    audit = audit_thread(evidence[-1].thread, last.rules, last.site)
    game = game_named(audit.rules) if audit.rules else None
    elsewhere = _aftermaths(game, last.thread, neighbours(last)) if game and game.memory else []
    if elsewhere:
        audit = audit_thread(evidence[-1].thread, last.rules, last.site, elsewhere)
    rulebook = Rulebook(game.rules, game.evidence_rules) if game else Rulebook()
    replay = partial(audit_thread, rules=audit.rules, site=last.site, elsewhere=elsewhere)
    audit = as_posted(add_evidence(audit, evidence, replay, rulebook, last.site.staff), last.thread)
    return replace(audit, history=History(len(copies), copies[0].taken_at, last.taken_at, last.hash))


def _aftermaths(game: Game, thread: Thread, neighbours: Sequence[StoredCopy]) -> list[Aftermath]:
    """Each neighbour is replayed by itself, with its own settings, and only if it is recent enough to matter."""
    began = min((post.posted_at for post in thread.posts if post.posted_at), default=None)
    if began is None or game.memory is None:
        return []
    since = began - game.memory
    recent = (one for one in neighbours if any(post.posted_at and post.posted_at >= since for post in one.thread.posts))
    audits = (audit_thread(one.thread, one.rules, one.site) for one in recent if one.rules in (None, game.name))
    return [aftermath for audit in audits if audit.rules == game.name for aftermath in audit.aftermaths]


def _evidence(copies: Sequence[StoredCopy]) -> list[Copy]:
    bots = copies[-1].site.dice_bots
    return [
        Copy(one.number, credit_rolls(one.thread, bots), one.started_at, one.taken_at, one.fetched, one.site.dice)
        for one in copies
    ]


@dataclass
class _Keeper:
    """Stores each capture, or failing that holds it in memory after whatever copies could be read."""

    data: Path
    database: str | None
    rules: str | None
    site: Site
    copies: list[StoredCopy] = field(default_factory=list)
    stored: int = 0  # how many of `copies` are in the store
    failure: str | None = None
    compared: bool = True

    def keep(self, capture: Capture, started_at: datetime) -> None:
        taken_at = datetime.now(UTC)
        if self.failure is None:
            self._store(capture, started_at, taken_at)
        if self.failure is not None:
            number, digest = len(self.copies) + 1, sha256(dump_thread(capture.thread))
            self.copies.append(
                StoredCopy(
                    number, capture.thread, started_at, taken_at, capture.fetched, self.rules, self.site, digest, number
                )
            )

    def neighbours(self, copy: StoredCopy) -> list[StoredCopy]:
        try:
            with open_store(self.data, self.database) as store:
                return store.neighbours(copy)
        except StoreError as error:
            self.failure = self.failure or f"The site's other stored threads could not be read. {error}"
            return []

    def _store(self, capture: Capture, started_at: datetime, taken_at: datetime) -> None:
        number, compared = None, False
        try:
            with open_store(self.data, self.database) as store:
                try:
                    number = store.add(
                        capture, started_at=started_at, taken_at=taken_at, rules=self.rules, site=self.site
                    )
                finally:
                    # A full or locked store can still be read. Another audit may have added a copy since.
                    self.copies = store.copies(capture.thread.key)[:number]
                    self.stored, compared = len(self.copies), True
        except StoreError as error:
            self.compared = compared
            kept = "was not stored" if number is None else "was stored"
            unseen = "" if compared else f" {'and' if number is None else 'but'} was not compared with earlier copies"
            self.failure = f"This copy {kept}{unseen}. {error}"
