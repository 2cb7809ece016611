"""The lists of a report: what was not checked, unknown abilities, and readings of the rules."""

from collections import defaultdict
from dataclasses import dataclass

from auditor.reporting.findings import signed
from auditor.reporting.marking import Marked, mark_excerpts
from auditor.reporting.plain import join, moment, sentence
from auditor.reporting.posts import PostLink, PostLinks
from auditor.results import Audit, Check, Decided, Excerpt, Force, UnknownAbility

RECORD = "record"
UNEXPLAINED = {
    Check.UNCHECKED: "It looks like a turn, but nothing in it could be verified",
    Check.PARTIAL: "Only part of the turn could be verified",
}
FATES = {
    Force.LAPSED: "It no longer applies, since the post has changed.",
    Force.REPLACED: "A later decision has taken its place.",
}


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    posts: tuple[PostLink, ...] = ()
    words: tuple[tuple[PostLink, Marked], ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    anchor: str
    title: str
    lead: str
    items: tuple[Item, ...]


def sections(audit: Audit, posts: PostLinks) -> list[Section]:
    every = (
        Section(
            "not-checked",
            "Not checked",
            "These are neither passed nor faulted. A person has to look at them.",
            (*_thread_limits(audit), *_skipped(audit, posts)),
        ),
        Section(
            "abilities",
            "Unknown abilities",
            "Their effects were taken on trust. Add them to the settings to have them checked.",
            _unknown_abilities(audit, posts),
        ),
        Section(
            "readings",
            "Rule readings",
            "The rulebook can be read in several ways here. This is how the fight was played; staff can pin a reading.",
            tuple(
                Item(
                    f"{sentence(met.question)} {sentence(met.meaning)} ({met.setting}: {met.reading})",
                    (posts[met.post_id],),
                )
                for met in audit.readings
            ),
        ),
        Section(
            RECORD,
            "Staff record",
            "What staff decided on this thread. The report follows the decisions that stand.",
            tuple(Item(recorded(one), (posts[one.post_id],) if one.post_id else ()) for one in audit.record),
        ),
    )
    return [section for section in every if section.items]


def recorded(decided: Decided) -> str:
    return " ".join(filter(None, (decided.text, signed(decided), fate(decided))))


def fate(decided: Decided) -> str:
    if decided.undone_at:
        return f"Undone by {decided.undone_by}, {moment(decided.undone_at)}."
    if (decided.kind, decided.force) == ("grade", Force.LAPSED):
        return "It no longer applies, since more turns have been posted."
    return FATES.get(decided.force, "")


def _thread_limits(audit: Audit) -> list[Item]:
    limits = [*(gap.message for gap in audit.thread.gaps), *audit.limits]
    return [Item(limit) for limit in dict.fromkeys(map(sentence, limits))]


def _skipped(audit: Audit, posts: PostLinks) -> list[Item]:
    """One item for each reason, the most frequent first."""
    by_reason: dict[str, list[tuple[str, Excerpt | None]]] = defaultdict(list)
    for result in audit.posts:
        for skipped in result.skipped:
            by_reason[skipped.reason].append((result.post.id, skipped.excerpt))
        if not result.skipped and result.check in UNEXPLAINED:
            by_reason[UNEXPLAINED[result.check]].append((result.post.id, None))
    items = [
        Item(
            sentence(reason),
            posts.in_order(post_id for post_id, _ in places),
            tuple((posts[post_id], line) for post_id, words in places if words for line in mark_excerpts([words])),
        )
        for reason, places in by_reason.items()
    ]
    return sorted(items, key=lambda item: -len(item.posts))


def _unknown_abilities(audit: Audit, posts: PostLinks) -> tuple[Item, ...]:
    uses: dict[tuple[str, str], list[UnknownAbility]] = defaultdict(list)
    for ability in audit.unknown_abilities:
        uses[ability.name, ability.fighter].append(ability)
    items = []
    for (name, fighter), used in sorted(uses.items(), key=lambda pair: -len(pair[1])):
        gains = join(use.gain for use in used if use.gain)
        text = f"{name}, used by {fighter}." + (f" Taken to explain {gains}." if gains else "")
        items.append(Item(text, posts.in_order(use.post_id for use in used)))
    return tuple(items)
