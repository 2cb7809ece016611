"""From a digest's facts to its sections, in the order in which an overseer needs them."""

from collections.abc import Callable, Iterable, Sequence

from auditor.digests import entries
from auditor.digests.facts import Item, Met, Part, Scan
from auditor.digests.headlines import banners, still_waiting, subject
from auditor.digests.shape import Digest, Figure, Link, Section
from auditor.reporting.plain import count, join, moment
from auditor.results import Verdict

CAVEAT = "A finding says what the posts show, not why. It is no proof of intent. Staff make the ruling."


def compose(number: int, run: int, overseer: str, scan: Scan, parts: Sequence[Part], desk: str | None) -> Digest:
    heads = banners(scan, parts)
    sections = (
        _decisions(scan, parts, desk),
        _changes(scan, parts, desk),
        _ready(parts, desk),
        _coverage(scan, parts, desk),
        Section(
            "readings",
            "Rules to settle",
            "The rulebook can be read in several ways here. Nobody is at fault for choosing one.",
            tuple(entries.reading(met, desk) for met in _gathered(parts, lambda part: part.readings)),
        ),
        Section(
            "abilities",
            "Unknown abilities",
            "Their effects were taken on trust. To have them checked, add each to [[site.techniques]] in the settings.",
            tuple(entries.ability(met, desk) for met in _gathered(parts, lambda part: part.abilities)),
        ),
    )
    watches = count(scan.watches, "watch", "watches")
    return Digest(
        number=number,
        run=run,
        overseer=overseer,
        at=scan.started_at,
        subject=subject(scan, heads),
        dateline=f"{'Extra look' if scan.extra else 'Scan'} of {moment(scan.started_at, scan.zone)} · {watches}",
        banners=heads,
        sections=tuple(one for one in sections if one.entries or one.figures or one.closing),
        link=None if desk is None else Link("This digest on the desk", f"{desk}/digests/{number}"),
        footer=(
            f"For {overseer}, as the overseer of {watches}." if overseer else f"For {watches} with no overseer.",
            f"Digest {number}, of scan {run}. {scan.product}.",
        ),
    )


def _decisions(scan: Scan, parts: Sequence[Part], desk: str | None) -> Section:
    found = sorted(((part, item) for part in parts for item in part.items if item.waiting), key=lambda x: _rank(x[1]))
    waiting = still_waiting(parts)
    behind = [part for part in parts if part.earlier]
    links = entries.thread_links(behind, None) if desk is None else (Link("Open the queue", f"{desk}/"),)
    return Section(
        "decisions",
        "Decisions needed",
        CAVEAT if found else "",
        tuple(entries.finding(part, item, scan.zone, desk) for part, item in found),
        closing=f"{waiting} for a ruling on the desk." if waiting else "",
        links=links if waiting else (),
    )


def _rank(item: Item) -> tuple[bool, bool, bool, int]:
    """By what is at stake, and never by player."""
    return not item.death, item.verdict is not Verdict.CHANGED, not item.upset, list(Verdict).index(item.verdict)


def _changes(scan: Scan, parts: Sequence[Part], desk: str | None) -> Section:
    items = [(part, item) for part in parts for item in part.items if not item.waiting]
    listed = (
        *(entries.finding(part, item, scan.zone, desk) for part, item in items if item.why != "resolved"),
        *(entries.resolved(part, item, desk) for part, item in items if item.why == "resolved"),
        *(entries.new_fight(part) for part in parts if part.new and part.state == "read"),
    )
    return Section("changes", "New, changed or resolved", "", listed)


def _ready(parts: Sequence[Part], desk: str | None) -> Section:
    older = [part for part in parts if part.result and not part.result_is_news]
    return Section(
        "ready",
        "Ready to grade",
        "",
        tuple(entries.ready(part, desk) for part in parts if part.result_is_news),
        closing=f"Still to grade from earlier digests: {count(len(older), 'fight')}." if older else "",
        links=entries.thread_links(older, desk),
    )


def _coverage(scan: Scan, parts: Sequence[Part], desk: str | None) -> Section:
    failures: dict[tuple[str, str], list[Part]] = {}
    for part in parts:
        if part.state in ("failed", "left"):
            failures.setdefault((part.state, part.reason), []).append(part)
    read = [(part, part.coverage) for part in parts if part.coverage]
    read.sort(key=lambda pair: (pair[1].complete, not pair[1].news, not pair[1].has_gap))
    whole, checked = scan.read - scan.incomplete, sum(one.checked for _, one in read)
    unread, unchecked = scan.failed + scan.incomplete, sum(one.unchecked for _, one in read)
    return Section(
        "coverage",
        "Coverage",
        "",
        (
            *map(entries.failure, failures.values()),
            *(entries.skipped(part) for part in parts if part.in_doubt),
            *(entries.covered(part, coverage, scan.zone, desk) for part, coverage in read),
            *(entries.skipped(part) for part in parts if part.state == "skipped" and part.new and not part.in_doubt),
        ),
        figures=(
            Figure(whole, f"{'thread' if whole == 1 else 'threads'} read whole"),
            Figure(unread, "not read, or in part", warning=bool(unread)),
            Figure(checked, f"{'turn' if checked == 1 else 'turns'} checked in full"),
            Figure(sum(one.partial for _, one in read), "checked in part"),
            Figure(unchecked, "not checked", warning=bool(unchecked)),
        ),
        closing=_left_out(scan, parts),
    )


def _left_out(scan: Scan, parts: Sequence[Part]) -> str:
    notes, forgotten = sum(part.coverage.notes for part in parts if part.coverage), scan.parts - len(parts)
    unread = {
        f"{count(scan.resting, 'fight')} graded or long quiet": scan.resting,
        f"{count(scan.skipped, 'thread')} with no fight": scan.skipped,
    }
    passed = join(words for words, number in unread.items() if number)
    sentences = (
        f"Passed over: {passed}." if passed else "",
        f"{count(notes, 'note')} in the full reports {'needs' if notes == 1 else 'need'} no ruling." if notes else "",
        f"Left out, because forgotten since: {count(forgotten, 'thread')}." if forgotten else "",
    )
    return " ".join(filter(None, sentences))


def _gathered(parts: Sequence[Part], met_in: Callable[[Part], Iterable[Met]]) -> list[entries.Meetings]:
    """What is news comes first, then the most often met."""
    by_topic: dict[str, list[tuple[Part, Met]]] = {}
    for part in parts:
        for met in met_in(part):
            by_topic.setdefault(met.topic, []).append((part, met))
    return sorted(by_topic.values(), key=lambda found: (not found[0][1].news, -sum(met.times for _, met in found)))
