"""Where the referee's audit of a simulated thread differs from the truth."""

from auditor.demo.threads import as_thread
from auditor.referee import audit_thread
from auditor.results import Check, Verdict
from auditor.site import Site


def disagreements(simulation):
    """One line for each difference, so none when the referee is right."""
    fixture = simulation.fixture
    audit = audit_thread(as_thread(fixture), fixture.rules, Site(staff=fixture.staff, dice_bots=fixture.dice_bots))
    numbers = {result.post.id: result.number for result in audit.posts}
    raised = [finding for finding in audit.findings if finding.verdict is not Verdict.NOTE]
    described = [_describe(finding, numbers[finding.post_id]) for finding in raised]
    if not (faulty := simulation.faulty_post):
        return described + _unread_turns(fixture, audit) + _wrong_outcome(simulation.outcome, audit)
    number = fixture.posts.index(faulty) + 1
    if [numbers[finding.post_id] for finding in raised] == [number]:
        return []
    return [f"planted on post {number}: {faulty.fault.why}; {len(raised)} findings", *described]


def _describe(finding, number):
    lines = "".join(f" <{excerpt.line}>" for excerpt in finding.excerpts[:1])
    return f"post {number}: {finding.verdict} {finding.rule}: {finding.message}{lines}"


def _unread_turns(fixture, audit):
    return [
        f"post {result.number}: a turn is {result.check}: {'; '.join(skip.reason for skip in result.skipped)}"
        for post, result in zip(fixture.posts, audit.posts, strict=True)
        if post.turn and result.check not in (Check.CHECKED, Check.PARTIAL)
    ]


def _wrong_outcome(outcome, audit):
    if len(audit.encounters) != 1:
        return [f"{len(audit.encounters)} encounters in place of one"]
    [encounter] = audit.encounters
    wrong = []
    hp = {fighter.account: fighter.measured.played for fighter in encounter.fighters}
    if hp != outcome.hp or len(encounter.fighters) != len(outcome.hp):
        wrong.append(f"final HP is {outcome.hp}, not {[(f.name, f.account, f.hp) for f in encounter.fighters]}")
    # The rulebooks do not say whether a fallen member of the winning side is a winner, so either will do.
    winners = {fighter.account for fighter in encounter.fighters if fighter.name in encounter.winners}
    standing = {account for account in outcome.winners if outcome.hp[account]}
    if (winners or outcome.winners) and not (winners and standing <= winners <= outcome.winners):
        wrong.append(f"the winners are {sorted(map(str, outcome.winners))}, not {list(encounter.winners)}")
    return wrong
