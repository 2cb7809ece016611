"""What the audited copy shows by itself. None of it is proof, so none of it is `changed`."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.evidence.case import Case
from auditor.evidence.copies import Sighting
from auditor.evidence.dice import dice_comparable
from auditor.evidence.rolls import Placed, placed_rolls, same_roll, shown
from auditor.evidence.text import wording
from auditor.results import Finding, Verdict
from auditor.thread import Post


def single_copy_findings(case: Case) -> Iterator[Finding]:
    """The gravest kinds first."""
    if not case.audit.thread.transcript:
        yield from _misquoted(case)
        yield from _reused(case)
        yield from _edited_after_reply(case)


def _misquoted(case: Case) -> Iterator[Finding]:
    posts, trails = case.audit.thread.posts, case.timeline.trails_in[case.timeline.audited]
    shows_edits = any(post.edited_at for post in posts)
    for at, reply in enumerate(posts):
        for quoted in placed_rolls(reply):
            source = _misquoted_post(quoted, reply, posts[:at]) if quoted.cited else None
            if source is None:
                continue
            unedited = shows_edits and not posts[source].edited_at
            finding = case.finding(
                Verdict.NOTE if unedited else Verdict.QUESTION,
                "EV-04",
                trails[source],
                f"In post {at + 1}, {reply.author} quotes this post as rolling {shown(quoted.roll)}.",
                "The post shows no such roll.",
                "It has no edit stamp, so the quote is the likelier to be wrong."
                if unedited
                else "Either may have been edited, or the forum may have rolled again inside the quote.",
            )
            yield replace(finding, excerpts=(quoted.excerpt,) if quoted.excerpt else ())


def _misquoted_post(quoted: Placed, reply: Post, earlier: tuple[Post, ...]) -> int | None:
    """The position of the post that a quoted roll claims to be from, if that post lacks it."""
    # Hand-trimmed quotes often sit under the wrong name, so a roll that anyone made is accounted for.
    # Most quotes are of the last few posts, and searching from the first would slow a long thread.
    if not quoted.line or any(same_roll(quoted.roll, roll) for post in reversed(earlier) for roll in post.rolls):
        return None
    box, words = [box for box in quoted.line.quotes if box.cited][-1], wording(quoted.line.text)
    linked = [at for at, post in enumerate(earlier) if post.lasting_id and post.id == box.post_id]
    named = [
        at
        for at, post in enumerate(earlier)
        if post.author == box.cited and any(wording(line.text) == words for line in post.lines)
    ]
    sources = linked if box.post_id else named
    return sources[-1] if sources and earlier[sources[-1]].account != reply.account else None


def _reused(case: Case) -> Iterator[Finding]:
    first_use: dict[str, int] = {}
    for at, trail in enumerate(case.timeline.trails_in[case.timeline.audited]):
        for placed in placed_rolls(case.audit.thread.posts[at]):
            key = placed.roll.fingerprint
            if not key or placed.cited:
                continue
            if (first := first_use.setdefault(key, at)) != at and not placed.boxed:
                finding = case.finding(
                    Verdict.QUESTION,
                    "EV-05",
                    trail,
                    f"A roll here has the same key, {key}, as a roll in post {first + 1}, so it is not a new roll.",
                    "It may have been pasted along with a template.",
                )
                yield replace(finding, excerpts=(placed.excerpt,) if placed.excerpt else ())


def _edited_after_reply(case: Case) -> Iterator[Finding]:
    audited = case.timeline.audited
    for at, (trail, post) in enumerate(zip(case.timeline.trails_in[audited], audited.thread.posts, strict=True)):
        if not post.edited_at or post.roll or not post.rolls:  # an edit cannot reach a roll that heads the post
            continue
        reply = next((later for later in audited.thread.posts[at + 1 :] if later.account != post.account), None)
        vouched = any(
            seen.post.edited_at != post.edited_at and dice_comparable(seen, Sighting(audited, at))
            for seen in case.timeline.sightings(trail)
        )
        if reply and reply.posted_at and post.edited_at > reply.posted_at and not vouched:
            yield case.finding(
                Verdict.NOTE,
                "EV-06",
                trail,
                f"This post holds dice and was edited after {reply.author} had replied.",
                "Editing is allowed, and no copy from before the edit can show what it touched.",
            )
