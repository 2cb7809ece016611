"""The state of one Hivestuck fight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.enemy import Block
from auditor.games.hivestuck.events import Guard, Heal, Hit, Told, Use, Wound
from auditor.games.hivestuck.figures import Figures, label_of
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Mention, Strength
from auditor.games.hivestuck.profile import Profile, possible_bonuses
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.replay.bout import Bout, Stated, hp_gain
from auditor.replay.docket import Docket, Gain
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask, Setting
from auditor.replay.turns import Turns
from auditor.results import Origin, Sum, Verdict
from auditor.thread import Roll

_TRUSTED_AFTER = 2  # agreements
LIKELY_BY_CHANCE = 12  # a figure up to this may agree by chance, so a larger one counts twice


class Mode(StrEnum):
    REGULAR = "regular"
    MINI_BOSS = "mini-boss"
    BOSS = "boss"


@dataclass(eq=False)
class Track:
    """The HP of a troll or an enemy, so far as the thread lets it be known."""

    life: Life
    possible_hp: list[int] = field(default_factory=list)  # empty while unknown; as played first
    wounds: list[Wound] = field(default_factory=list)
    has_stated_hp: bool = False

    @property
    def name(self) -> str:
        return self.life.name


@dataclass(eq=False, kw_only=True)
class Troll(Track):
    profile: Profile
    max_hp: list[int] = field(default_factory=list)
    slipped_from: int | None = None  # the right HP, when the last one stated was wrong
    pending: list[Hit | Heal] = field(default_factory=list)
    guard: Guard | None = None
    uses: list[Use] = field(default_factory=list)
    told: Told | None = None
    protector: "Troll | None" = None
    adrift: bool = False  # since its HP was last read, it gave a figure that may be HP and fits nothing
    went_by_another_name: bool = False  # beside HP that does not follow
    joined: bool = False
    just_revived: bool = False
    was_guarded: bool = False  # its last turn raised agility A
    last_was_late: bool = False  # its last new round attack may have been for the round before
    afflicted: bool = False  # by a row of the enemy's table that was not understood
    lusus_blocked: bool = False
    second_wind_spent: bool = False
    extra_turns: int = 0  # taken straight after its own
    fell_in: ReadPost | None = None
    settled_at: int = 0  # how many turns the fight had had when its wounds last ticked
    rounds: list[int] = field(default_factory=list)  # those in which it made a new round attack
    action_times: list[datetime | None] = field(default_factory=list)  # in this boss round
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def account(self) -> str:
        return self.profile.character.account

    @property
    def is_kid(self) -> bool:
        return self.profile.age == "kid"

    @property
    def is_surely_kid(self) -> bool:
        return self.is_kid and self.profile.age_is_sure

    @property
    def is_lone_kid(self) -> bool:
        return self.is_kid and self.life.start == tables.LONE_KID_HP

    @property
    def has_fighting_lusus(self) -> bool:
        return self.is_kid and not self.is_lone_kid

    @property
    def hits(self) -> list[Hit]:
        return [event for event in self.pending if isinstance(event, Hit)]

    @property
    def heals(self) -> list[Heal]:
        return [event for event in self.pending if isinstance(event, Heal)]

    def bonus(self, ask: Ask, working: Sum) -> Sum:
        options = possible_bonuses(self.profile, self.life.start)
        amount = ask.unknown(f"{self.name}'s bonus to damage", options)
        from_age = tables.AGE_BONUS.get(self.profile.age or "", 0)
        if len(options) > 1 or amount < from_age:
            return working.plus(amount, "age and weapon", Origin.INFERRED)
        working = working.plus(from_age, self.profile.age or "age", self.profile.origin("age"))
        return working.plus(amount - from_age, "weapon", self.profile.origin("weapon"))

    def learn_label(self, role: str, agreed: Stated) -> None:
        if role == "enemy" and agreed.span.clause.find("ENEMY"):
            return  # it was known by the enemy's name, and its label may as well go with a troll's HP
        label = label_of(agreed.span)
        says_nothing = not label.isalpha() or label in agreed.span.line.vocabulary.stop_words
        if role == "hp" and agreed.span.find("HP", "AT") and says_nothing:
            return  # it was known by its own word, and a comma or an "and" beside it is no label
        telling = role != "damage" and agreed.value > LIKELY_BY_CHANCE
        self.labels[role, label] += _TRUSTED_AFTER if telling else 1

    def by_habit(self, role: str, figures: Iterable[Stated]) -> list[Stated]:
        """Trusts a figure under a label of the player's own once that label has twice meant this."""
        figures = list(figures)
        if role == "hp" and any(one.sure for one in figures):
            return figures
        return [
            replace(one, sure=True) if self.labels[role, label_of(one.span)] >= _TRUSTED_AFTER else one
            for one in figures
        ]


@dataclass(eq=False, kw_only=True)
class Enemy(Track):
    blocks: list[Block]
    working: Sum = field(default_factory=Sum)  # since its last entry in the ledger
    excess: int = 0  # what slips added to that damage
    dealt: int = 0  # before that entry
    unticked: int = 0  # ongoing damage since its HP was last stated
    unposted: list[tuple[ReadPost, Sum]] = field(default_factory=list)  # this round's attacks that give no total

    @property
    def block(self) -> Block:
        return self.blocks[-1]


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
class Fight:
    bout: Bout
    trolls: dict[str, Troll]
    posts: Sequence[ReadPost]  # from its first until another enemy appears
    mode: Mode = Mode.REGULAR
    enemy: Enemy | None = None
    turns: Turns[Troll] = field(default_factory=Turns)
    round: int = 1
    blows: dict[ReadPost, list[int]] = field(default_factory=dict)  # each attack's hits, whomever they were for
    unfollowed: set[ReadPost] = field(default_factory=set)  # posts that may have done something that was not replayed

    @property
    def docket(self) -> Docket:
        return self.bout.docket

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

    def foes(self, troll: Troll) -> list[Troll]:
        return [other for other in self.others(troll) if other.life in self.bout.sides.foes(troll.life)]

    def just_went(self, troll: Troll) -> bool:
        return bool(self.turns.taken) and self.turns.taken[-1][0] is troll

    def pinned(self, setting: Setting) -> str | None:
        return self.bout.readings.pinned.get(setting.key)

    def gain(self, troll: Troll, amount: int) -> Gain | None:
        """Who is better off when this troll is `amount` HP up on the right figure."""
        lives = [one.life for one in self.trolls.values()]
        return hp_gain(troll.name, self.enemy.name if self.enemy else self.bout.sides.rival(troll.life, lives), amount)

    def report(self, turn: Turn, verdict: Verdict, rule: str, message: str, words: Iterable[Span] = ()) -> None:
        """Reports a move that favours the troll who makes it, by no amount that can be told."""
        self.docket.report(turn.post, verdict, rule, message, list(words)[:1], gain=Gain(turn.troll.name))

    def posts_saying(self, cue: str, *, in_story: bool = False) -> list[ReadPost]:
        return self.docket.posts_saying(cue, self.posts[0].number, self.posts[-1].number, in_story=in_story)

    def soften(self, posts: Iterable[ReadPost], reason: str) -> None:
        """Turns the errors in these posts into questions."""
        findings, ids = self.docket.findings, {post.post.id for post in posts}
        for at, finding in enumerate(findings):
            if finding.verdict is Verdict.ERROR and finding.post_id in ids:
                findings[at] = replace(finding, verdict=Verdict.QUESTION, message=f"{finding.message} {reason}")

    def enter(self, post: ReadPost, track: Track, working: Sum, claimed: int | None, owed: int = 0) -> None:
        """Enters the likeliest HP in the ledger. The two ledgers part only by `owed`: what slips wrongly took."""
        played = track.possible_hp[0]
        self.bout.ledger.enter(post, track.life, working, played, claimed, owed + played - working.total)
        track.has_stated_hp |= claimed is not None
