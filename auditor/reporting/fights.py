"""The wording of an encounter: its result, and its ledger turn by turn."""

from collections import defaultdict
from dataclasses import dataclass

from auditor.reporting.findings import STAKES
from auditor.reporting.plain import join
from auditor.reporting.posts import PostLink, PostLinks
from auditor.results import Action, Audit, Encounter, Entry, Fighter, Stakes


@dataclass(frozen=True, slots=True)
class Turn:
    post: PostLink
    actions: tuple[Action, ...]
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Fight:
    title: str
    result: str
    encounter: Encounter
    turns: tuple[Turn, ...]
    ledgers_differ: bool


def fights(audit: Audit, posts: PostLinks) -> list[Fight]:
    several = len(audit.encounters) > 1
    return [_fight(one, number if several else None, posts) for number, one in enumerate(audit.encounters, 1)]


def standing(fighter: Fighter, measure: str) -> str:
    now = fighter.measured
    if now.played is None:
        return fighter.condition or f"{measure} not known"
    if fighter.gauge:
        figure = f"{measure} {now.played}" + ("" if now.start in (None, now.played) else f", from {now.start}")
    else:
        figure = f"{now.played} {measure}" if now.start is None else f"{now.played} of {now.start} {measure}"
    corrected = None if now.corrected in (None, now.played) else f"{now.corrected} once corrected"
    return "; ".join(filter(None, (figure, corrected, fighter.condition)))


def _fight(encounter: Encounter, number: int | None, posts: PostLinks) -> Fight:
    actions: dict[str, list[Action]] = defaultdict(list)
    entries: dict[str, list[Entry]] = defaultdict(list)
    for action in encounter.actions:
        actions[action.post_id].append(action)
    for entry in encounter.entries:
        entries[entry.post_id].append(entry)
    turns = tuple(
        Turn(post, tuple(actions[post.id]), tuple(entries[post.id])) for post in posts.in_order([*actions, *entries])
    )
    title = f"Fight {number}: {encounter.kind}" if number else encounter.kind[:1].upper() + encounter.kind[1:]
    if len(turns) > 1:
        title += f", posts {turns[0].post.number} to {turns[-1].post.number}"
    differ = any(entry.played != entry.corrected for entry in encounter.entries)
    return Fight(title, _result(encounter, differ), encounter, turns, differ)


def _result(encounter: Encounter, ledgers_differ: bool) -> str:
    if not encounter.winners:
        return "No winner so far."
    won = f"As played, {join(encounter.winners)} won."
    nothing_to_put_right = encounter.stakes is Stakes.SAME_WINNER and not ledgers_differ
    return won if nothing_to_put_right or encounter.stakes is Stakes.UNDECIDED else f"{won} {STAKES[encounter.stakes]}"
