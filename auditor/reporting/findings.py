"""The wording of a finding. It says what happened, never why: that is for staff."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from auditor.reporting.marking import Marked, Run, mark_differences, mark_excerpts
from auditor.reporting.plain import moment, sentence, web_link
from auditor.reporting.posts import PostLink, PostLinks
from auditor.results import UPSETS, Change, Decided, Finding, Origin, Stakes, Sum, Verdict

VERDICTS = {
    Verdict.CHANGED: ("Changed", "Two stored copies of the thread differ here."),
    Verdict.ERROR: ("Error", "Wrong under every allowed reading of the rules."),
    Verdict.QUESTION: ("Question", "This may be in order. It needs a person's judgement."),
    Verdict.NOTE: ("Note", "For the record only: no ruling is needed."),
}
DISMISSED = ("Dismissed", "Staff set this aside. It counts against nobody.")
STAKES = {
    Stakes.SAME_WINNER: "Put right, with the same dice, the winner is the same.",
    Stakes.OTHER_WINNER: "Put right, with the same dice, the fight has a different winner.",
    Stakes.FIGHT_GOES_ON: "Put right, with the same dice, the fight would not be over yet.",
    Stakes.UNDECIDED: "The fight has no winner yet.",
    Stakes.UNKNOWN: "Whether the winner changes depends on choices that the players would have made.",
}
ORIGINS = {
    Origin.DICE: "rolled by the forum",
    Origin.RULE: "fixed by the rules",
    Origin.SHEET: "from a sheet or table in the settings",
    Origin.DECLARED: "as a player typed it",
    Origin.INFERRED: "worked out from the posts",
}


@dataclass(frozen=True, slots=True)
class Detail:
    label: str
    text: str = ""
    post: PostLink | None = None


@dataclass(frozen=True, slots=True)
class Quotation:
    label: str
    lines: tuple[Marked, ...]


@dataclass(frozen=True, slots=True)
class Card:
    """One finding, ready to lay out."""

    verdict: Verdict
    label: str
    meaning: str
    post: PostLink
    byline: str
    message: str
    rule: str
    quotations: tuple[Quotation, ...]
    working: Sum | None
    details: tuple[Detail, ...]
    key: str
    ruling: Decided | None

    @property
    def sum_and_details(self) -> tuple[Detail, ...]:
        """For a writer that has no table to set the sum out in."""
        if self.working is None:
            return self.details
        terms = tuple(replace(term, label=f"{term.label}; {term.origin}") for term in self.working.terms)
        return Detail("Sum", str(Sum(terms))), *self.details


def cards(findings: Iterable[Finding], posts: PostLinks) -> list[Card]:
    """In the order in which staff take them: by verdict, those that alter a result first, then by post."""

    def rank(finding: Finding) -> tuple[int, bool, int]:
        return list(Verdict).index(finding.verdict), finding.stakes not in UPSETS, posts[finding.post_id].number or 0

    return [_card(finding, posts) for finding in sorted(findings, key=rank)]


def signed(decided: Decided) -> str:
    """Who decided, when and why."""
    verb = {"confirm": "Confirmed", "dismiss": "Dismissed"}.get(decided.kind, "Decided")
    by = f"{verb} by {decided.made_by}, {moment(decided.made_at)}"
    return sentence(f"{by}: {decided.reason}" if decided.reason else by)


def _card(finding: Finding, posts: PostLinks) -> Card:
    post = posts[finding.post_id]
    dismissed = finding.ruling and finding.ruling.kind == "dismiss"
    label, meaning = DISMISSED if dismissed else VERDICTS[finding.verdict]
    return Card(
        verdict=finding.verdict,
        label=label,
        meaning=meaning,
        post=replace(post, url=web_link(finding.url) or post.url),
        byline=f"posted by {finding.author}",  # a bare "by" would say that its author made the change
        message=finding.message,
        rule=finding.rule,
        quotations=_quotations(finding),
        working=finding.working if finding.working and finding.working.terms else None,
        details=(
            Detail(f"Rule {finding.rule}", finding.rule_text),
            *(_change_details(finding.change, posts) if finding.change else ()),
            *_consequences(finding),
            *([Detail("Ruling", signed(finding.ruling))] if finding.ruling else ()),
        ),
        key=finding.key,
        ruling=finding.ruling,
    )


def _quotations(finding: Finding) -> tuple[Quotation, ...]:
    quotations = [Quotation("Words read", mark_excerpts(finding.excerpts))] if finding.excerpts else []
    if change := finding.change:
        before: Marked = (Run(change.before.replace("\n", " / "), False),)
        after: Marked = (Run("(no longer visible)", False),)
        if change.after is not None:
            before, after = mark_differences(change.before, change.after)
        nothing = (Run("(nothing)", False),)
        quotations += [Quotation("Before", (before or nothing,)), Quotation("After", (after or nothing,))]
    return tuple(quotations)


def _change_details(change: Change, posts: PostLinks) -> list[Detail]:
    start, end = moment(change.last_seen), moment(change.first_seen)
    window = f"Between two copies made in one minute, {end}." if start == end else f"Between {start} and {end}."
    details = [Detail("When", window)]
    if change.editor:
        details.append(Detail("Editor", f"The forum shows {change.editor} as the last to edit it."))
    else:
        details.append(Detail("Editor", "The forum does not show who did it. Staff can edit and remove posts too."))
    replied = "Someone had already replied." if change.replied else "The earlier copy shows no reply to it."
    details.append(Detail("Replies", replied))
    if change.related_post_id:
        details.append(Detail("Rolled again in", post=posts[change.related_post_id]))
    return details


def _consequences(finding: Finding) -> list[Detail]:
    details = []
    if finding.favours:
        details.append(Detail("Favours", f"{finding.favours}, by {finding.gain}" if finding.gain else finding.favours))
    elif finding.gain:
        details.append(Detail("Difference", finding.gain))
    if finding.stakes:
        details.append(Detail("Result", STAKES[finding.stakes]))
    return details
