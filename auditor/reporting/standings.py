"""An audit, boiled down to its standing."""

from auditor.reporting.plain import web_link
from auditor.reporting.summary import summarise
from auditor.results import UPSETS, Audit, Encounter, Finding, PostResult
from auditor.standing import Flag, Result, Standing


def standing_of(audit: Audit, number: int) -> Standing:
    summary, thread = summarise(audit), audit.thread
    posts = {result.post.id: result for result in audit.posts}
    return Standing(
        number=number,
        key=thread.key,
        title=thread.title,
        url=web_link(thread.url),
        rules=audit.rules,
        game_title=audit.game_title,
        status=audit.status,
        label=summary.label,
        headline=summary.headline,
        remarks=summary.remarks,
        complete=thread.complete,
        posts=summary.coverage.posts,
        checked=summary.coverage.checked,
        partial=summary.coverage.partial,
        unchecked=summary.coverage.unchecked,
        last_post_at=max((post.posted_at for post in thread.posts if post.posted_at), default=None),
        flags=tuple(_flag(finding, posts, audit.encounters) for finding in audit.findings),
        dismissed=tuple(finding.key for finding in audit.dismissed),
        results=tuple(Result(one.kind, one.winners, one.dead, one.high_stakes) for one in audit.encounters),
        graded=audit.graded,
        readings=audit.readings,
        unknown_abilities=audit.unknown_abilities,
    )


def _flag(finding: Finding, posts: dict[str, PostResult], encounters: tuple[Encounter, ...]) -> Flag:
    result = posts.get(finding.post_id)
    fight = _fight_of(result, posts, encounters)
    return Flag(
        key=finding.key,
        verdict=finding.verdict,
        rule=finding.rule,
        post_id=finding.post_id,
        post_number=result.number if result else None,
        posted_at=result.post.posted_at if result else None,
        url=web_link(finding.url),
        author=finding.author,
        message=finding.message,
        favours=finding.favours,
        upset=finding.stakes in UPSETS,
        death=fight is not None and fight.deadly,
        confirmed=finding.ruling is not None,
    )


def _fight_of(
    result: PostResult | None, posts: dict[str, PostResult], encounters: tuple[Encounter, ...]
) -> Encounter | None:
    """The first fight that ends at or after the post; for a post that is gone, the last."""
    for fight in encounters if result else ():
        last = fight.entries[-1].post_id if fight.entries else fight.actions[-1].post_id if fight.actions else None
        if result and last in posts and posts[last].number >= result.number:
            return fight
    return encounters[-1] if encounters else None
