"""A scan in a few lines, for a terminal or cron's mail. Nothing found never reads like nothing read."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.reporting.plain import count, join, moment
from auditor.results import Status
from auditor.scanning.closing import outcome_of
from auditor.scanning.outcome import Outcome, Visit, distinct_visits
from auditor.scanning.runs import Run
from auditor.standing import Standing
from auditor.store import Store
from auditor.store.standings import last_standings
from auditor.store.tables.scans import RunRow

MOST_NAMED = 10
STATES = {"read": "read", "resting": "resting", "skipped": "skipped", "failed": "failed", "left": "not asked for"}


@dataclass(frozen=True)
class Summary:
    lines: list[str]
    troubles: list[str]  # what was not read or not sent


def summarise_run(store: Store, run: Run) -> Summary:
    with store.session(writing=False) as session:
        outcome = outcome_of(session, session.get_one(RunRow, run.number), run.ended_at or run.started_at)
    visits = distinct_visits(outcome.watches)
    fights = {visit.key for visit in visits if visit.state in ("read", "resting")}
    standings = [standing for standing in last_standings(store).values() if standing.key in fights]
    troubles = _troubles(run, visits)
    if not outcome.watches and not run.counts:
        troubles.insert(0, "Nothing is watched in this data folder. Add a thread or a board: auditor watch add URL")
    states = join(f"{run.counts[state]} {words}" for state, words in STATES.items() if run.counts.get(state))
    lines = [f"Scan {run.number} met {count(sum(run.counts.values()), 'thread')}{': ' if states else ''}{states}."]
    if run.missed:
        lines.append(f"No scan ran on {count(len(run.missed), 'night')}, the first at {moment(run.missed[0])}.")
    return Summary([*lines, *_found(run, visits, standings), *_sent(run, outcome)], troubles)


def _found(run: Run, visits: Sequence[Visit], standings: Sequence[Standing]) -> list[str]:
    flagged = sorted((one for one in standings if one.waiting), key=lambda one: one.waiting[0].urgency)
    if flagged:
        total = sum(len(one.waiting) for one in flagged)
        named = _first_few([f"  {one.title}: {len(one.waiting)}" for one in flagged])
        lines = [f"{count(total, 'finding waits', 'findings wait')} for a decision:", *named]
    elif not run.counts.get("read"):
        lines = ["No fight was read, so nothing was checked."]
    elif any(one.state in ("failed", "left") or one.in_part for one in visits):
        lines = ["No finding waits in the fights that were read, but not everything could be read."]
    else:
        lines = ["No finding waits for a decision."]
    if unsure := sum(one.status is Status.INCOMPLETE for one in standings):
        lines.append(f"In {count(unsure, 'thread')}, too little could be checked to call it clean.")
    return lines


def _sent(run: Run, outcome: Outcome) -> list[str]:
    if run.tally.sent:
        return [f"Sent {count(run.tally.sent, 'digest')}."]
    if outcome.watches and not any(watch.overseers for watch in outcome.watches):
        return ["No watch has an overseer, so nothing was sent. Name one: auditor watch add URL --notify EMAIL"]
    return ["No digest was sent."]


def _troubles(run: Run, visits: Sequence[Visit]) -> list[str]:
    unread = [f"Could not read {one.title}: {one.reason}" for one in visits if one.state == "failed"]
    unread += [f"Could not read all of {one.title}: {one.reason}" for one in visits if one.in_part]
    lines = _first_few(unread)
    left = [one.reason for one in visits if one.state == "left"]
    lines += [
        f"Left {count(left.count(why), 'thread or board', 'threads or boards')}: {why}" for why in sorted({*left})
    ]
    if run.tally.unsent:
        lines.append(f"{count(run.tally.unsent, 'digest')} could not be sent yet. The next scan will try again.")
    return [*lines, *run.tally.delivery_problems]


def _first_few(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_NAMED
    return [*lines[:MOST_NAMED], f"  and {rest} more"] if rest > 1 else lines
