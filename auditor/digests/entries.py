"""The wording of each entry of a digest. `desk` is as in `get_digest`."""

from collections.abc import Sequence
from datetime import tzinfo

from auditor.digests.facts import Coverage, Item, Met, Part
from auditor.digests.news import FINDING, GAP, RESULT
from auditor.digests.shape import Entry, Link, Topic
from auditor.reporting.advice import for_desk
from auditor.reporting.findings import VERDICTS
from auditor.reporting.plain import count, day, join, one_line, sentence

LONGEST_NAME, LONGEST_TEXT, MOST_LINKS, MOST_FAILURES = 160, 1200, 4, 20
RETOLD = {  # the tag and the remark, by why a finding is told again
    "replaces": ("Revised", "It takes the place of an earlier finding on this post."),
    "graver": ("Now graver", "You were told of this before. It is graver now."),
    "stakes": ("Stakes changed", "You were told of this before. What is at stake has changed."),
    "back": ("Back again", "It was reported as resolved, and is found again."),
    "lapsed": ("Open again", "Staff dismissed this once, but the post's dice or figures have changed since."),
}

Meetings = Sequence[tuple[Part, Met]]


def finding(part: Part, item: Item, zone: tzinfo, desk: str | None) -> Entry:
    retold, why = RETOLD.get(item.why, ("", ""))
    tags = {
        "Life at stake": item.death,
        "Alters the result": item.upset,
        retold: bool(retold),
        "Confirmed by staff": item.confirmed,
        "No longer found": item.gone,
    }
    remarks = (f"Favours {clip(item.favours)}." if item.favours else "", why)
    posted = f"posted by {clip(item.author)}" + (f" on {day(item.posted_at, zone)}" if item.posted_at else "")
    action = "Rule on it" if item.waiting else "On the desk"
    return Entry(
        label="Changed evidence" if item.verdict == "changed" else VERDICTS[item.verdict][0],
        tone=item.verdict.value,
        title=_title(part),
        text=clip(item.message, LONGEST_TEXT),
        url=part.url,
        tags=tuple(tag for tag, applies in tags.items() if applies),
        byline=f"Rule {item.rule} · {_post(item)}, {posted}",
        remarks=tuple(filter(None, remarks)),
        links=(*_post_link(part, item), *_on_desk(part, desk, action, f"#finding-{item.key}")),
        finding=item.key,
        report=part.thread,
        topics=_topics(part, FINDING + item.key),
    )


def resolved(part: Part, item: Item, desk: str | None) -> Entry:
    what = f"The finding under {item.rule} on {_post(item)}"
    text = f"{what} needs no ruling now: a complete copy no longer shows it, or shows only a note."
    links = (*_post_link(part, item), *_on_desk(part, desk))
    topics = _topics(part, FINDING + item.key)
    return Entry("Resolved", "clean", _title(part), text, part.url, links=links, topics=topics)


def new_fight(part: Part) -> Entry:
    return Entry("New fight", "plain", _title(part), url=part.url, byline=part.game or "")


def ready(part: Part, desk: str | None) -> Entry:
    upsets = [*(item.upset for item in part.items if item.waiting), *part.earlier.values()]
    remarks = ["No finding waits."]
    if upsets:
        effect = "The result depends on the ruling" if any(upsets) else "None is known to alter the result"
        remarks = [f"Rule on {count(len(upsets), 'finding')} first. {effect}."]
    if part.coverage and (unsure := part.coverage.unchecked + part.coverage.partial):
        remarks.append(f"{count(unsure, 'turn')} could not be checked in full.")
    return Entry(
        label="Finished",
        tone="plain",
        title=_title(part),
        text=clip(part.result, LONGEST_TEXT),
        url=part.url,
        remarks=(" ".join(remarks),),
        links=_on_desk(part, desk, "Grade it"),
        report=part.thread,
        topics=_topics(part, RESULT),
    )


def failure(parts: Sequence[Part]) -> Entry:
    """Threads that failed for one reason, as all of a host's do when it refuses us."""
    first = parts[0]
    label, reason = "Left unread" if first.state == "left" else "Could not read", _reason(first)
    if len(parts) == 1:
        return Entry(label, "incomplete", _title(first), reason, first.url)
    links = thread_links(parts, None, MOST_FAILURES)
    byline = f"The first {len(links)}:" if 0 < len(links) < len(parts) else ""
    what = "threads" if all(part.thread for part in parts) else "threads or boards"
    return Entry(label, "incomplete", f"{len(parts)} {what}", reason, byline=byline, links=links)


def covered(part: Part, coverage: Coverage, zone: tzinfo, desk: str | None) -> Entry:
    label, text = "Read", ""
    if not coverage.complete:
        label, text = "Read in part", _reason(part) or "Part of the thread is missing from this copy."
    elif coverage.unchecked:
        label, text = "Not checked", f"{count(coverage.unchecked, 'turn')} could not be checked at all."
    elif not coverage.replayed:
        label, text = "Not checked", "No turn of a fight was recognised."
    turns = {"checked in full": coverage.checked, "in part": coverage.partial, "not at all": coverage.unchecked}
    rulings = {"confirmed": coverage.confirmed, "dismissed": coverage.dismissed}
    facts = (
        f"Turns: {', '.join(f'{number} {words}' for words, number in turns.items())}",
        count(coverage.notes, "note") if coverage.notes else "",
        join(f"{number} {words} by staff" for words, number in rulings.items() if number),
        f"copies since {day(coverage.since, zone)}",
    )
    return Entry(
        label=label,
        tone="incomplete" if text else "plain",
        title=_title(part),
        text=text,
        url=part.url,
        byline=" · ".join(filter(None, facts)),
        links=_on_desk(part, desk) if text else (),
        report=part.thread if coverage.news or not coverage.complete else None,
        routine=not text,
        topics=_topics(part, GAP) if coverage.news else (),
    )


def skipped(part: Part) -> Entry:
    if part.in_doubt:
        return Entry("Not checked", "incomplete", _title(part), _reason(part), part.url)
    return Entry("Skipped", "plain", _title(part), url=part.url, byline=_reason(part), routine=True)


def reading(meetings: Meetings, desk: str | None) -> Entry:
    part, first = meetings[0]
    played = {met.reading: met.meaning for _, met in meetings}
    threads = list({part.thread: part for part, _ in meetings}.values())
    readings = " or ".join(f'"{name}"' for name in played)
    setting = f'game = "{part.rules}", setting = "{first.name}", reading = {readings}'
    return Entry(
        label=part.game or "",
        tone="plain",
        title=sentence(first.question),
        text=" ".join(f"Played as “{name}”: {sentence(meaning)}" for name, meaning in played.items()),
        tags=_fresh(meetings),
        byline=f"Met in {count(len(threads), 'thread')}",
        remarks=(f"To settle it, pin it on the desk, or add to [[site.pins]]: {setting}, and a since date.",),
        routine=not _fresh(meetings),
        links=thread_links(threads, desk),
        topics=_met_topics(meetings),
    )


def ability(meetings: Meetings, desk: str | None) -> Entry:
    part, first = meetings[0]
    uses = sum(met.times for _, met in meetings)
    return Entry(
        label=part.game or "",
        tone="plain",
        title=clip(first.name),
        tags=_fresh(meetings),
        byline=f"{count(uses, 'use')} in {count(len(meetings), 'thread')}",
        routine=not _fresh(meetings),
        links=thread_links([part for part, _ in meetings], desk),
        topics=_met_topics(meetings),
    )


def thread_links(parts: Sequence[Part], desk: str | None, most: int = MOST_LINKS) -> tuple[Link, ...]:
    """To the first few: on the desk if there is one, or else on the forum."""
    places = ((part, part.url if desk is None else f"{desk}/threads/{part.thread}") for part in parts[:most])
    return tuple(Link(clip(_title(part), 60), url) for part, url in places if url)


def clip(text: str, most: int = LONGEST_NAME) -> str:
    line = one_line(text).strip()
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _title(part: Part) -> str:
    return clip(part.title) or "Untitled thread"


def _reason(part: Part) -> str:
    return clip(for_desk(part.reason), LONGEST_TEXT)


def _post(item: Item) -> str:
    return f"post {item.post_number}" if item.post_number else "a post that is no longer visible"


def _post_link(part: Part, item: Item) -> tuple[Link, ...]:
    if item.url and item.post_number:
        return (Link(f"Open post {item.post_number}", item.url),)
    return (Link("Open the thread", url),) if (url := part.url or item.url) else ()


def _on_desk(part: Part, desk: str | None, text: str = "On the desk", anchor: str = "") -> tuple[Link, ...]:
    return () if desk is None else (Link(text, f"{desk}/threads/{part.thread}{anchor}"),)


def _topics(part: Part, topic: str) -> tuple[Topic, ...]:
    return ((part.thread, topic),) if part.thread else ()


def _met_topics(meetings: Meetings) -> tuple[Topic, ...]:
    return tuple(topic for part, met in meetings if met.news for topic in _topics(part, met.topic))


def _fresh(meetings: Meetings) -> tuple[str, ...]:
    return ("New",) if any(met.news for _, met in meetings) else ()
