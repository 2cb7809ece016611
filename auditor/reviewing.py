"""A stored thread as the desk and the scans see it: its audit, and its standing."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from auditor import bundled
from auditor.errors import StoreError
from auditor.games import game_named
from auditor.hearing import audit_copies
from auditor.reporting.standings import standing_of
from auditor.results import Audit
from auditor.review.decisions import Decision
from auditor.standing import Standing
from auditor.store import Store
from auditor.store.decisions import decisions_on
from auditor.store.formats import sha256
from auditor.store.standings import get_standing, put_standing


def review(store: Store, key: str, decisions: Sequence[Decision] | None = None) -> Audit:
    """The audit of a stored thread's last copy, by `decisions` if they are at hand. Its standing is updated too."""
    return _review(store, key, decisions_on(store, key) if decisions is None else decisions)[0]


def standing(store: Store, key: str) -> Standing:
    """Replays the thread only if its posts, its settings, the decisions on it or the auditor itself have changed."""
    thread, decisions = store.thread(key), decisions_on(store, key)
    known = thread and get_standing(store, thread.number, _basis(store, key, decisions))
    rests_on_others = known and known.rules and game_named(known.rules).memory
    return known if known and not rests_on_others else _review(store, key, decisions)[1]


def _review(store: Store, key: str, decisions: Sequence[Decision]) -> tuple[Audit, Standing]:
    # The basis is read first: if a copy arrives meanwhile, the standing looks stale and never looks fresh.
    basis, thread, copies = _basis(store, key, decisions), store.thread(key), store.copies(key)
    if thread is None or not copies:
        raise StoreError("This thread is no longer stored. Audit it again.")
    audit = audit_copies(copies, store.neighbours, decisions, fill_gaps=True)
    now = standing_of(audit, thread.number)
    if get_standing(store, thread.number, basis) != now:
        put_standing(store, now, basis)
    return audit, now


def _basis(store: Store, key: str, decisions: Sequence[Decision]) -> str:
    # After a change, a second copy that is the same confirms a missing post. Any other repeat adds nothing.
    alike = enumerate(groupby(store.versions(key)))
    runs = [(version, place > 0 and len(list(copies)) > 1) for place, (version, copies) in alike]
    return sha256(repr((_program(), runs, [(one.number, one.undone_at) for one in decisions])).encode())


@cache
def _program() -> str:
    """Stands for the auditor's own code and grammars, which change between releases of one version number."""
    files = [*Path(__file__).parent.glob("**/*.py"), *bundled.folder("grammars").iterdir()]
    return sha256(b"".join(path.read_bytes() for path in sorted(files) if path.is_file()))
