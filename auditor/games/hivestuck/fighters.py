"""What is known of each troll and enemy as a fight goes on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.enemy import Block
from auditor.games.hivestuck.events import Guard, Heal, Hit, Told, Use, Wound
from auditor.games.hivestuck.figures import label_of
from auditor.games.hivestuck.profile import Profile, possible_bonuses
from auditor.games.hivestuck.words import is_noun
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Stated
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum

_TRUSTED_AFTER = 2  # agreements
LIKELY_BY_CHANCE = 12  # a figure up to this may agree by chance, so a larger one counts twice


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
    terse: dict[str, bool] = field(default_factory=dict)  # by role: no ordinary word has led up to any such figure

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

    @property
    def at_stake(self) -> int:
        """The most that what is pending could move its HP by."""
        return sum(max(event.amounts, default=0) for event in self.pending)

    @property
    def max_hp_losses(self) -> list[int]:
        """What an offensive A that it has not answered yet may take off its maximum."""
        return [loss for hit in self.hits for loss in hit.max_hp_losses.values()]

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
        self.terse[role] = self.terse.get(role, True) and not agreed.span.lead_up.find("WORD")
        label = label_of(agreed.span)
        says_nothing = not label.isalpha() or label in agreed.span.line.vocabulary.stop_words
        if role == "hp" and agreed.span.find("HP", "AT") and says_nothing:
            return  # it was known by its own word, and a comma or an "and" beside it is no label
        telling = role != "damage" and agreed.value > LIKELY_BY_CHANCE
        self.labels[role, label] += _TRUSTED_AFTER if telling else 1

    def breaks_habit(self, role: str, stated: Stated) -> bool:
        """Words of the player's own lead up to a figure that has always been given without any."""
        span = stated.span
        worked = any(amount.operands or amount.out_of in self.max_hp for amount in span.amounts)
        nouns = (token for token in span.lead_up.tokens if is_noun(span.line, token) and token.text != "ooc")
        strange = any(not span.line.is_cue(noun, "resulting") for noun in nouns)
        return self.terse.get(role, False) and not worked and strange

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
