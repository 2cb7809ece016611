"""All that the checks consult: the copies, their audits, and the rules to cite."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from auditor.evidence.copies import Copy, Sighting
from auditor.evidence.timeline import Timeline, Trail
from auditor.results import Audit, Finding, PostResult, Verdict
from auditor.rules import Rule, load_rules
from auditor.thread import Thread

Replay = Callable[[Thread], Audit]


@dataclass(frozen=True)
class Rulebook:
    """A game's rules, and its own ids for the checks here. Empty when no game is known.

    The keys are "changed_roll", and either "vanished_post" where no post may be deleted or "vanished_roll" where
    only the loss of dice matters.
    """

    rules: Mapping[str, Rule] = field(default_factory=dict)
    evidence_rules: Mapping[str, str] = field(default_factory=dict)

    @property
    def changed_roll(self) -> str:
        return self.evidence_rules.get("changed_roll", "EV-01")

    @property
    def vanished_post(self) -> str:
        return self.evidence_rules.get("vanished_post") or self.evidence_rules.get("vanished_roll", "EV-02")

    @property
    def forbids_deleting(self) -> bool:
        return "vanished_post" in self.evidence_rules

    def rule(self, code: str) -> Rule:
        common = load_rules("auditor.evidence")
        return self.rules.get(code) or common.get(code) or common["EV-03"]


class Case:
    def __init__(
        self, audit: Audit, timeline: Timeline, replay: Replay, rulebook: Rulebook, staff: tuple[str, ...]
    ) -> None:
        self.audit, self.timeline, self.replay, self.rulebook = audit, timeline, replay, rulebook
        self.staff = {name.casefold() for name in staff}
        self._audits = {id(timeline.audited.thread): audit}

    def audit_of(self, copy: Copy) -> Audit:
        """Every copy is read by today's rules and settings, and only if one of its posts has changed since."""
        if id(copy.thread) not in self._audits:
            self._audits[id(copy.thread)] = self.replay(copy.thread)
        return self._audits[id(copy.thread)]

    def result(self, sighting: Sighting) -> PostResult:
        return self.audit_of(sighting.copy).posts[sighting.position]

    def latest(self, trail: Trail) -> Sighting:
        return trail.seen_in(self.timeline.audited) or self.timeline.sightings(trail)[-1]

    def post_id(self, trail: Trail) -> str:
        """A position from another copy may name a different post in the audited one, so it is marked."""
        seen = self.latest(trail)
        if seen.post.lasting_id or seen.copy is self.timeline.audited:
            return seen.post.id
        return f"copy-{seen.copy.number}-{seen.post.id}"

    def finding(self, verdict: Verdict, code: str, trail: Trail, *sentences: str) -> Finding:
        rule, post, post_id = self.rulebook.rule(code), self.latest(trail).post, self.post_id(trail)
        message = " ".join(filter(None, sentences))
        url = post.url if post_id == post.id else None
        return Finding(verdict, rule.category, rule.id, rule.text, post_id, post.author, message, url)

    def gainer(self, trail: Trail, helps_author: bool | None) -> str | None:
        """The author's side, or else the opponent if there is just one; by character where that is plain."""
        if helps_author is None:
            return None
        author = self.latest(trail).post.author
        fighters = {one.account: one.characters for one in self.audit.roster if one.role == "fighter"}
        duel = all(fighter.account for fight in self.audit.encounters for fighter in fight.fighters)
        accounts = [author] if helps_author else [account for account in fighters if duel and account != author]
        if len(accounts) != 1:
            return None
        characters = fighters.get(accounts[0], ())
        return characters[0] if len(characters) == 1 else accounts[0]
