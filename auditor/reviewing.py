"""From a thread's stored copies and staff's decisions to its audit and its standing. Needs no network."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from auditor import bundled
from auditor.errors import StoreError
from auditor.evidence import Copy, Rulebook, add_evidence
from auditor.games import game_named
from auditor.reading.bots import credit_rolls
from auditor.referee import as_posted, audit_thread
from auditor.replay.game import Game
from auditor.reporting.standings import standing_of
from auditor.results import Aftermath, Audit, Force, History
from auditor.review.corrections import corrected_site, misplaced, replay_corrected
from auditor.review.decisions import ChooseGame, Decision
from auditor.review.force import force_of
from auditor.review.record import with_record
from auditor.standing import Standing
from auditor.store import Store, StoredCopy
from auditor.store.decisions import decisions_on
from auditor.store.formats import sha256
from auditor.store.standings import get_standing, put_standing
from auditor.thread import Thread

Neighbours = Callable[[StoredCopy], Sequence[StoredCopy]]  # as `Store.neighbours`


def review(store: Store, key: str) -> Audit:
    """The audit of a stored thread's last copy. Its standing is brought up to date too."""
    return _review(store, key)[0]


def standing(store: Store, key: str) -> Standing:
    """Replays the thread only if its posts, its settings, the decisions on it or the auditor itself have changed."""
    thread = store.thread(key)
    known = thread and get_standing(store, thread.number, _basis(store, key, decisions_on(store, key)))
    rests_on_others = known and known.rules and game_named(known.rules).memory
    return known if known and not rests_on_others else _review(store, key)[1]


def audit_copies(
    copies: Sequence[StoredCopy], neighbours: Neighbours = lambda _copy: (), decisions: Sequence[Decision] = ()
) -> Audit:
    """Audit the last copy by the rules and settings stored with it. The same arguments always give the same audit."""
    last = copies[-1]
    decisions = [one for one in decisions if one.borrowed or one.copy <= last.number]
    chosen = (one.act.game for one in reversed(decisions) if isinstance(one.act, ChooseGame) and not one.undone_at)
    rules = next(chosen, last.rules)
    # The roles and pins rest on no post, so they are known before the game is.
    general = force_of([one for one in decisions if not one.post_id], (), None)
    site = corrected_site(last.site, last.thread, _in_force(general))
    evidence = evidence_in(copies, site.dice_bots)
    thread = evidence[-1].thread
    audit = audit_thread(thread, rules, site)
    game = game_named(audit.rules) if audit.rules else None
    elsewhere = _aftermaths(game, last.thread, neighbours(last)) if game and game.memory else []
    if elsewhere:
        audit = audit_thread(thread, rules, site, elsewhere)
    force = force_of(decisions, [one.thread for one in copies], audit.rules)
    force |= dict.fromkeys(misplaced(thread, _in_force(force)), Force.LAPSED)
    corrected = replay_corrected(audit, thread, site, elsewhere, _in_force(force))
    rulebook = Rulebook(game.rules, game.evidence_rules) if game else Rulebook()
    replay = partial(audit_thread, rules=audit.rules, site=site, elsewhere=elsewhere)
    audit = as_posted(add_evidence(audit, evidence, replay, rulebook, site.staff, corrected), last.thread)
    history = History(len(copies), copies[0].taken_at, last.taken_at, last.hash, last.supplied_by)
    return with_record(replace(audit, history=history), force)


def evidence_in(copies: Sequence[StoredCopy], dice_bots: Sequence[str]) -> list[Copy]:
    return [
        Copy(one.number, credit_rolls(one.thread, dice_bots), one.started_at, one.taken_at, one.fetched, one.site.dice)
        for one in copies
    ]


def _review(store: Store, key: str) -> tuple[Audit, Standing]:
    # The basis is read first: if a copy arrives meanwhile, the standing looks stale and never looks fresh.
    decisions = decisions_on(store, key)
    basis, thread, copies = _basis(store, key, decisions), store.thread(key), store.copies(key)
    if thread is None or not copies:
        raise StoreError("This thread is no longer stored. Audit it again.")
    audit = audit_copies(copies, store.neighbours, decisions)
    now = standing_of(audit, thread.number)
    if get_standing(store, thread.number, basis) != now:
        put_standing(store, now, basis)
    return audit, now


def _in_force(force: dict[Decision, Force]) -> list[Decision]:
    return [decision for decision, state in force.items() if state is Force.STANDS]


def _aftermaths(game: Game, thread: Thread, neighbours: Sequence[StoredCopy]) -> list[Aftermath]:
    """Each neighbour is replayed by itself, with its own settings, and only if it is recent enough to matter."""
    began = min((post.posted_at for post in thread.posts if post.posted_at), default=None)
    if began is None or game.memory is None:
        return []
    since = began - game.memory
    recent = (one for one in neighbours if any(post.posted_at and post.posted_at >= since for post in one.thread.posts))
    audits = (audit_thread(one.thread, one.rules, one.site) for one in recent if one.rules in (None, game.name))
    return [aftermath for audit in audits if audit.rules == game.name for aftermath in audit.aftermaths]


def _basis(store: Store, key: str, decisions: Sequence[Decision]) -> str:
    # A second copy that is the same confirms a missing post. A third adds nothing.
    runs = [(version, min(len(list(alike)), 2)) for version, alike in groupby(store.versions(key))]
    return sha256(repr((_program(), runs, [(one.number, one.undone_at) for one in decisions])).encode())


@cache
def _program() -> str:
    """Stands for the auditor's own code and grammars, which change between releases of one version number."""
    files = [*Path(__file__).parent.glob("**/*.py"), *bundled.folder("grammars").iterdir()]
    return sha256(b"".join(path.read_bytes() for path in sorted(files) if path.is_file()))
