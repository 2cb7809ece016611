"""Brings a digest that has waited up to date with what staff have decided since, and with who oversees what."""

from contextlib import suppress
from dataclasses import replace

from auditor.digests import table
from auditor.digests.facts import Part, worth_sending
from auditor.digests.keeping import save_digest
from auditor.digests.news import FINDING, dismissals, shows_all
from auditor.digests.table import State
from auditor.digests.told import take_back
from auditor.digests.withholding import withhold
from auditor.results import Verdict
from auditor.reviewing import standing
from auditor.store import Store
from auditor.store.decisions import decisions_on
from auditor.store.tables.digests import DigestPartRow
from auditor.workspace import Workspace


def update_digest(workspace: Workspace, number: int) -> bool:
    """False when it is no longer to be sent."""
    store = workspace.store
    with store.session(writing=False) as session:
        before = table.parts_of(session, number)
    after = {position: _as_now(store, part) for position, part in before.items()}
    with store.session(writing=True) as session:
        row = table.row_of(session, number)
        if row is None or row.state not in table.IN_OUTBOX:
            return False
        for position, part in after.items():
            if part != before[position] and (stored := session.get(DigestPartRow, (number, position))):
                stored.content = table.as_json(part)
        if dropped := _findings(before) - _findings(after):
            take_back(session, number, dropped)  # so that one is told after all if its dismissal is undone
        withhold(session, row)
        parts = list(table.parts_of(session, number).values())
        table.set_heading(row, parts)
        if row.state in table.IN_OUTBOX and not worth_sending(table.scan_of(row), parts):
            row.state, row.problem = State.UNNEEDED, None
        wanted = row.state in table.IN_OUTBOX
    if parts != list(before.values()):
        save_digest(workspace, number)
    return wanted


def _findings(parts: dict[int, Part]) -> set[tuple[int, str]]:
    return {(part.thread or 0, FINDING + item.key) for part in parts.values() for item in part.items}


def _as_now(store: Store, part: Part) -> Part:
    thread = store.thread(part.thread) if part.thread and (part.items or part.earlier or part.result) else None
    if thread is None:
        return part
    now = None
    with suppress(Exception):  # the dismissals are known even if the thread can no longer be audited
        now = standing(store, thread.key)
    ruled = dismissals(decisions_on(store, thread.key))
    dismissed = set(ruled).difference(flag.key for flag in now.flags).union(now.dismissed) if now else set(ruled)
    # One whose dismissal had lapsed was open when this was written.
    dismissed -= {item.key for item in part.items if item.why == "resolved" and item.lapsed == ruled.get(item.key)}
    items = tuple(item for item in part.items if item.key not in dismissed)
    earlier = {key: upset for key, upset in part.earlier.items() if key not in dismissed}
    part = replace(part, items=items, earlier=earlier)
    if now is None:
        return part
    flags = {flag.key: flag for flag in now.flags if flag.verdict is not Verdict.NOTE}
    confirmed = {key for key, flag in flags.items() if flag.confirmed}
    gone = {*earlier, *(item.key for item in items)}.difference(flags) if shows_all(now) else set()
    return replace(
        part,
        items=tuple(
            one if one.why == "resolved" else replace(one, confirmed=one.key in confirmed, gone=one.key in gone)
            for one in items
        ),
        earlier={key: upset for key, upset in earlier.items() if key not in confirmed and key not in gone},
        coverage=part.coverage and replace(part.coverage, confirmed=len(confirmed), dismissed=len(now.dismissed)),
        result="" if now.graded else part.result,
        result_is_news=part.result_is_news and not now.graded,
    )
