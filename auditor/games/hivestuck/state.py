"""One Hivestuck fight, and one turn in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from auditor.games.hivestuck.events import Use
from auditor.games.hivestuck.fighters import Enemy, Track, Troll
from auditor.games.hivestuck.figures import Figures
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Mention, Strength
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.replay.bout import hp_gain
from auditor.replay.contest import Contest
from auditor.replay.docket import Gain
from auditor.replay.turns import Turns
from auditor.results import Origin, Sum, Verdict
from auditor.thread import Roll


class Mode(StrEnum):
    REGULAR = "regular"
    MINI_BOSS = "mini-boss"
    BOSS = "boss"


@dataclass(eq=False)
class Turn:
    post: ReadPost
    troll: Troll
    roll: Roll | None = None
    figures: Figures = field(default_factory=Figures)
    mentions: dict[Ability, Mention] = field(default_factory=dict)
    typed: Claim | None = None  # the dice header, when the roll is only typed
    uses: list[Use] = field(default_factory=list)
    void: bool = False  # an illegal move, whose effect the corrected ledger leaves out
    out_of_order: bool = False  # so its target may ignore its attack
    lusus_blocked: bool = False
    saved: int = 0  # HP, by a defence
    late: bool = False  # made just after a boss opened the next round
    incoming: frozenset[int] = frozenset()  # the damage figures that it answers

    @property
    def dice(self) -> str | None:
        return self.roll.dice if self.roll else None

    @property
    def faces(self) -> tuple[int, ...]:
        return self.roll.faces if self.roll else ()

    @property
    def has_story(self) -> bool:
        return any(not line.mechanical for line in self.post.lines)

    def abilities(self, *kinds: Kind, at_least: Strength = Strength.ABSENT) -> list[Ability]:
        """The troll's abilities of these kinds, the most plainly used first."""
        found = (ability for ability in self.mentions if ability.kind in kinds and self.strength(ability) >= at_least)
        return sorted(found, key=lambda ability: -self.strength(ability))

    def strength(self, ability: Ability) -> Strength:
        return self.mentions[ability].strength if ability in self.mentions else Strength.ABSENT

    def span(self, ability: Ability) -> Span | None:
        span = self.mentions[ability].span if ability in self.mentions else None
        return span.clause if span else None

    def assume(self, kind: Kind) -> None:
        """Gives the troll an ability that its dice show and its player never listed."""
        if not self.abilities(kind):
            ability = Ability(kind, origin=Origin.INFERRED)
            self.troll.profile.kit.append(ability)
            self.mentions[ability] = Mention(Strength.ABSENT)


@dataclass(eq=False)
class Fight(Contest):
    trolls: dict[str, Troll]
    posts: Sequence[ReadPost]  # from its first until another enemy appears
    mode: Mode = Mode.REGULAR
    enemy: Enemy | None = None
    turns: Turns[Troll] = field(default_factory=Turns)
    round: int = 1
    blows: dict[ReadPost, list[int]] = field(default_factory=dict)  # each attack's hits, whomever they were for
    unfollowed: set[ReadPost] = field(default_factory=set)  # posts that may have done something that was not replayed

    @property
    def joined(self) -> list[Troll]:
        return [troll for troll in self.trolls.values() if troll.joined]

    @property
    def standing(self) -> list[Troll]:
        return [troll for troll in self.joined if not troll.life.down]

    @property
    def over(self) -> bool:
        if self.enemy:
            return self.enemy.life.down or bool(self.joined and not self.standing)
        return self.bout.sides.decided([troll.life for troll in self.joined])

    def others(self, troll: Troll) -> list[Troll]:
        return [other for other in self.trolls.values() if other is not troll]

    def other_tracks(self, troll: Troll) -> list[Track]:
        """Everyone else with HP, the enemy included."""
        return [*self.others(troll), *([self.enemy] if self.enemy else [])]

    def foes(self, troll: Troll) -> list[Troll]:
        return [other for other in self.others(troll) if other.life in self.bout.sides.foes(troll.life)]

    def just_went(self, troll: Troll) -> bool:
        return bool(self.turns.taken) and self.turns.taken[-1][0] is troll

    def gain(self, troll: Troll, amount: int) -> Gain | None:
        """Who is better off when this troll is `amount` HP up on the right figure."""
        lives = [one.life for one in self.trolls.values()]
        return hp_gain(troll.name, self.enemy.name if self.enemy else self.bout.sides.rival(troll.life, lives), amount)

    def report(self, turn: Turn, verdict: Verdict, rule: str, message: str, words: Iterable[Span] = ()) -> None:
        """Reports a move that favours the troll who makes it, by no amount that can be told."""
        self.docket.report(turn.post, verdict, rule, message, list(words)[:1], gain=Gain(turn.troll.name))

    def posts_saying(self, cue: str, *, in_story: bool = False) -> list[ReadPost]:
        return self.docket.posts_saying(cue, self.posts[0].number, self.posts[-1].number, in_story=in_story)

    def enter(self, post: ReadPost, track: Track, working: Sum, claimed: int | None, owed: int = 0) -> None:
        """Enters the likeliest HP in the ledger. The two ledgers part only by `owed`: what slips wrongly took."""
        played = track.possible_hp[0]
        self.bout.ledger.enter(post, track.life, working, played, claimed, owed + played - working.total)
        track.has_stated_hp |= claimed is not None
