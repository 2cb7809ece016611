"""The banners with which a digest opens, and its subject."""

from collections.abc import Iterator, Sequence

from auditor.digests.facts import Part, Scan
from auditor.digests.shape import Banner, Kind
from auditor.reporting.plain import count, join, moment
from auditor.results import Verdict

MOST_TIMES = 3
SUBJECT_START = "[Thread auditor]"


def banners(scan: Scan, parts: Sequence[Part]) -> tuple[Banner, ...]:
    """One for each kind of trouble, so that none hides another."""
    trouble = (*_decisions(parts), *_unread(scan), *_missed(scan), *_unchecked(parts))
    news = tuple(_news(parts)) if not trouble or trouble[0].kind is not Kind.DECISIONS else ()
    return (*trouble, *news) or (_calm(scan, parts),)


def subject(scan: Scan, heads: Sequence[Banner]) -> str:
    first, *rest = (banner.headline for banner in heads)
    day, _, time = moment(scan.started_at, scan.zone).partition(", ")
    words = "; ".join([first, *(one[0].lower() + one[1:] for one in rest)])
    return f"{SUBJECT_START} {words} ({day.rpartition(' ')[0]}{f', {time}' if scan.extra else ''})"


def still_waiting(parts: Sequence[Part]) -> str:
    number = sum(len(part.earlier) for part in parts)
    return count(number, "earlier finding still waits", "earlier findings still wait") if number else ""


def _decisions(parts: Sequence[Part]) -> Iterator[Banner]:
    items = [item for part in parts for item in part.items if item.waiting]
    if not items:
        return
    threads = sum(any(item.waiting for item in part.items) for part in parts)
    deaths, changes = sum(item.death for item in items), sum(item.verdict is Verdict.CHANGED for item in items)
    grave = {"life at stake": deaths, "changed evidence": changes}
    tail = ", ".join(words for words, number in grave.items() if number)
    upsets = sum(item.upset for item in items)
    text = f"In {count(threads, 'thread')}." + (f" Put right, {upsets} would alter a result." if upsets else "")
    headline = f"{count(len(items), 'decision')} needed{f': {tail}' if tail else ''}"
    yield Banner(Kind.DECISIONS, "For your ruling", headline, text)


def _unread(scan: Scan) -> Iterator[Banner]:
    if scan.failed and not scan.read:
        text = "This scan checked no fight, so it is no all-clear. The causes are under Coverage."
        yield Banner(Kind.UNREAD, "Incomplete", "Could not read anything", text)
    elif missing := scan.failed + scan.incomplete:
        in_part = f"all of {count(missing, 'thread')}"
        what = count(missing, "thread or board", "threads or boards") if scan.failed else in_part
        text = "What was not read was not checked. The causes are under Coverage."
        yield Banner(Kind.UNREAD, "Incomplete", f"Could not read {what}", text)


def _missed(scan: Scan) -> Iterator[Banner]:
    if not scan.missed:
        return
    times = [moment(due, scan.zone) for due in sorted(scan.missed)]
    when = f"from {times[0]} to {times[-1]}" if len(times) > MOST_TIMES else join(times)
    text = (
        f"Due {when}. The machine or the auditor may have been off. "
        "A post that was made and then changed or removed in that time left no copy."
    )
    yield Banner(Kind.MISSED, "Missed", f"{count(len(scan.missed), 'scan')} did not run", text)


def _unchecked(parts: Sequence[Part]) -> Iterator[Banner]:
    gaps = [part.coverage for part in parts if part.coverage and part.coverage.has_gap and part.coverage.complete]
    turns = sum(gap.unchecked for gap in gaps)
    blank = sum(not gap.unchecked for gap in gaps) + sum(part.in_doubt for part in parts)
    if not (turns or blank):
        return
    what = join(count(number, noun) for number, noun in ((turns, "turn"), (blank, "thread")) if number)
    text = "Neither passed nor faulted: a person has to look. See Coverage."
    yield Banner(Kind.UNCHECKED, "Incomplete", f"Could not check {what}", text)


def _news(parts: Sequence[Part]) -> Iterator[Banner]:
    items = [item for part in parts for item in part.items]
    resolved = sum(item.why == "resolved" for item in items)
    readings = {met.topic for part in parts for met in part.readings if met.news}
    abilities = {met.topic for part in parts for met in part.abilities if met.news}
    numbers = (
        (sum(part.result_is_news for part in parts), "fight ready to grade", "fights ready to grade"),
        (resolved, "finding resolved", "findings resolved"),
        (len(items) - resolved, "finding for the record", "findings for the record"),
        (len(readings), "rule to settle", "rules to settle"),
        (len(abilities), "unknown ability", "unknown abilities"),
    )
    if news := [count(*counted) for counted in numbers if counted[0]]:
        waiting = still_waiting(parts)
        text = f"No new finding needs a ruling{f', but {waiting}' if waiting else ''}."
        yield Banner(Kind.NEWS, "News", join(news), text)


def _calm(scan: Scan, parts: Sequence[Part]) -> Banner:
    read = f"{count(scan.read, 'fight')} read."
    if len(parts) < scan.parts:
        return Banner(Kind.QUIET, "Forgotten", "Nothing new in the threads that are still stored")
    if waiting := still_waiting(parts):
        return Banner(Kind.QUIET, "Still open", f"No new finding, but {waiting}", read)
    if not scan.read:
        return Banner(Kind.QUIET, "Idle", "No open fight to read", "The scan ran, and checked no turn.")
    covered = [part.coverage for part in parts if part.coverage]
    if any(one.confirmed for one in covered):
        return Banner(Kind.QUIET, "Settled", "No new finding", f"{read} Every finding has been ruled on.")
    partial, unknown = sum(one.partial for one in covered), {met.topic for part in parts for met in part.abilities}
    doubts = {
        f"{count(partial, 'turn')} could be checked only in part.": partial,
        f"{count(len(unknown), 'unknown ability', 'unknown abilities')} had to be taken on trust.": unknown,
    }
    if partial or unknown:
        text = " ".join([read, *(words for words, applies in doubts.items() if applies)])
        return Banner(Kind.CLEAR, "Clean, partly checked", "Nothing found in the parts that could be checked", text)
    return Banner(Kind.CLEAR, "All clear", "Nothing found", f"{read} Every turn was checked in full.")
