"""Replays a thread as staff say that it should be read."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta

from auditor.referee import as_posted, audit_thread
from auditor.results import Aftermath, Audit, Finding, Verdict
from auditor.review.decisions import Act, Cast, Correction, Decision, LeaveOut, PinReading, Reassign, Reword
from auditor.review.rewording import reworded
from auditor.site import Pin, Site
from auditor.thread import Post, Thread

PINNED_LATE = "It is wrong only by a reading that staff pinned after the fight began."
KNOCK_ON = "It shows only since staff corrected the thread, and the player may have followed it as it was posted."
PINNED_OR_KNOCK_ON = "It shows only since staff corrected the thread or pinned a reading, after it was posted."
CORRECTED = "Staff corrected how this post is read, so the words shown may not be the player's."


def corrected_site(site: Site, thread: Thread, decisions: Sequence[Decision]) -> Site:
    """With the roles that staff gave, and the readings that they pinned on the forum's earlier threads."""
    roles = {one.act.account: one.act.role for one in decisions if isinstance(one.act, Cast)}
    given = {post.author.casefold(): roles[post.account] for post in thread.posts if post.account in roles}

    def holding(role: str, listed: tuple[str, ...]) -> tuple[str, ...]:
        kept = (name for name in listed if name.casefold() not in given)
        return (*kept, *(name for name in given if given[name] == role))

    # From the next day, since a fight of the same day may have begun before the ruling.
    pins = (
        Pin(one.act.game, one.act.setting, one.act.reading, one.made_at.date() + timedelta(days=1))
        for one in decisions
        if isinstance(one.act, PinReading) and one.act.onward
    )
    staff, bots = holding("staff", site.staff), holding("dice-bot", site.dice_bots)
    return replace(site, staff=staff, dice_bots=bots, pins=(*site.pins, *pins))


def corrected_thread(thread: Thread, acts: Sequence[Act]) -> Thread:
    onlookers = {act.account for act in acts if isinstance(act, Cast) and act.role == "onlooker"}
    accounts = {post.account: post for post in thread.posts}
    posts = {post.id: post for post in thread.posts}
    for act in acts:
        if isinstance(act, Correction) and act.post_id in posts:
            posts[act.post_id] = _corrected_post(posts[act.post_id], act, accounts)
    return replace(thread, posts=tuple(_blank(one) if one.account in onlookers else one for one in posts.values()))


def misplaced(thread: Thread, decisions: Sequence[Decision]) -> list[Decision]:
    """The rewordings whose words are no longer in their post."""
    posts = {post.id: post for post in thread.posts}
    lost = []
    for decision in decisions:
        if isinstance(act := decision.act, Reword) and act.post_id in posts:
            if post := reworded(posts[act.post_id], act):
                posts[act.post_id] = post
            else:
                lost.append(decision)
    return lost


def replay_corrected(
    plain: Audit, thread: Thread, site: Site, elsewhere: Sequence[Aftermath], decisions: Sequence[Decision]
) -> Audit:
    """`plain` is the audit of `thread` with no post corrected, and stands if there is nothing to correct."""
    acts = [one.act for one in decisions if not one.borrowed]
    corrected = corrected_thread(thread, acts)
    cast = {act.account: act.character for act in acts if isinstance(act, Cast) and act.role == "fighter"}
    rewritten = {act.post_id for act in acts if isinstance(act, Reword)}
    audit = plain
    if cast or corrected != thread:
        audit = _softened(audit_thread(corrected, plain.rules, site, elsewhere, cast), plain, KNOCK_ON, rewritten)
    pins = tuple(Pin(act.game, act.setting, act.reading, date.min) for act in acts if isinstance(act, PinReading))
    if pins:
        others = (pin for pin in site.pins if all((pin.game, pin.setting) != (own.game, own.setting) for own in pins))
        pinned = audit_thread(corrected, plain.rules, replace(site, pins=(*others, *pins)), elsewhere, cast)
        audit = _softened(pinned, audit, PINNED_LATE if audit is plain else PINNED_OR_KNOCK_ON)
    if audit is plain:
        return plain
    findings = (one.remarked(CORRECTED) if one.post_id in rewritten else one for one in audit.findings)
    audit = as_posted(replace(audit, findings=tuple(findings), guessed_from=plain.guessed_from), thread)
    posts = (
        result if read == result.post else replace(result, read_as=read)
        for result, read in zip(audit.posts, corrected.posts, strict=True)
    )
    return replace(audit, posts=tuple(posts))


def _corrected_post(post: Post, act: Correction, accounts: dict[str, Post]) -> Post:
    match act:
        case LeaveOut():
            return _blank(post)
        case Reassign() if owner := accounts.get(act.account):
            return replace(post, author=owner.author, author_id=owner.author_id)
        case Reword():
            return reworded(post, act) or post
        case _:
            return post


def _blank(post: Post) -> Post:
    return replace(post, lines=(), roll=None)


def _softened(audit: Audit, before: Audit, remark: str, spared: Collection[str] = ()) -> Audit:
    """A player who answered the thread as it stood, by a reading that was allowed at the time, made no error."""
    errors = {(one.post_id, one.rule) for one in before.findings if one.verdict is Verdict.ERROR}

    def softened(finding: Finding) -> Finding:
        stands = finding.verdict is not Verdict.ERROR or (finding.post_id, finding.rule) in errors
        return finding if stands or finding.post_id in spared else finding.doubted(remark)

    return replace(audit, findings=tuple(map(softened, audit.findings)))
