"""What an audit found: all that a report shows, and nothing of how it was worked out."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter

from auditor.thread import Post, Thread

LIFE_OR_DEATH = "Life or Death"  # a kind of encounter
DEAD = "dead"  # in a fighter's condition


class Verdict(StrEnum):
    """In the order in which staff take them."""

    CHANGED = "changed"  # differs between two copies
    ERROR = "error"  # wrong under every allowed reading, with every input known
    QUESTION = "question"  # needs a person's judgement
    NOTE = "note"  # a lapse of form, a self-correction, or another allowed reading


class Category(StrEnum):
    ILLEGAL_MOVE = "illegal-move"
    WRONG_MATH = "wrong-math"
    TAMPERING = "tampering"


class Check(StrEnum):
    CHECKED = "checked"
    PARTIAL = "partial"
    UNCHECKED = "unchecked"
    NO_ACTION = "no-action"


class Status(StrEnum):
    CLEAN = "clean"
    FINDINGS = "findings"
    INCOMPLETE = "incomplete"


class Origin(StrEnum):
    """Where a value came from."""

    DICE = "dice"
    RULE = "rulebook"
    SHEET = "sheet"
    DECLARED = "declared"
    INFERRED = "inferred"


class Stakes(StrEnum):
    """What putting the slips right would do to the result, with the same dice."""

    SAME_WINNER = "same-winner"
    OTHER_WINNER = "other-winner"
    FIGHT_GOES_ON = "fight-goes-on"  # the loser would still be standing
    UNDECIDED = "undecided"  # the fight has no winner yet
    UNKNOWN = "unknown"  # depends on choices that the players would have made


UPSETS = (Stakes.OTHER_WINNER, Stakes.FIGHT_GOES_ON)


class Force(StrEnum):
    """Whether a decision by staff still holds."""

    STANDS = "stands"
    LAPSED = "lapsed"  # the post's mechanics have changed since
    REPLACED = "replaced"  # by a later decision on the same thing
    UNDONE = "undone"


@dataclass(frozen=True, slots=True)
class Decided:
    """One entry of the staff record."""

    number: int
    kind: str
    text: str
    post_id: str | None
    reason: str
    made_by: str
    made_at: datetime
    force: Force
    undone_by: str | None = None
    undone_at: datetime | None = None
    borrowed: bool = False  # made on another thread of the same forum, and undone only there


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A line of a post, and the words in it that were read."""

    line: str
    start: int
    end: int

    @property
    def words(self) -> str:
        return self.line[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Term:
    amount: int
    label: str
    origin: Origin


_AMOUNT = attrgetter("amount")
_shared_term = lru_cache(maxsize=4096, typed=True)(Term)


@dataclass(frozen=True, slots=True)
class Sum:
    """A figure spelled out, so that anyone can redo it."""

    terms: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(_AMOUNT, self.terms))

    def plus(self, amount: int, label: str, origin: Origin) -> "Sum":
        """This sum with one more term. A zero is worth showing only as the first."""
        return Sum((*self.terms, _shared_term(amount, label, origin))) if amount or not self.terms else self

    def __str__(self) -> str:
        parts = [f"{'-' if term.amount < 0 else '+'} {abs(term.amount)} ({term.label})" for term in self.terms]
        return f"{' '.join(parts).removeprefix('+ ') or 0} = {self.total}"


@dataclass(frozen=True, slots=True)
class Change:
    """How two copies of a post differ."""

    before: str
    after: str | None  # None when it is no longer visible
    last_seen: datetime  # the change was made between these two copies
    first_seen: datetime
    editor: str | None = None
    replied: bool = False  # someone else had posted after it, before it changed
    related_post_id: str | None = None  # the re-roll of a post that is no longer visible


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    category: Category
    rule: str
    rule_text: str
    post_id: str
    author: str
    message: str
    url: str | None = None
    excerpts: tuple[Excerpt, ...] = ()
    working: Sum | None = None
    favours: str | None = None  # who gains
    gain: str | None = None  # by how much, such as "2 HP"
    stakes: Stakes | None = None
    change: Change | None = None
    key: str = ""  # the same in every audit of the thread
    ruling: Decided | None = None  # staff's confirmation or dismissal

    def remarked(self, remark: str) -> "Finding":
        return replace(self, message=f"{self.message} {remark}")

    def doubted(self, reason: str) -> "Finding":
        """An error as a question, and why."""
        return replace(self.remarked(reason), verdict=Verdict.QUESTION)

    def put_right(self, remark: str) -> "Finding":
        """As a note, since a slip that was corrected favours nobody."""
        return replace(self.remarked(remark), verdict=Verdict.NOTE, favours=None, gain=None)


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that was not checked."""

    reason: str
    excerpt: Excerpt | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """A statement that must stay as it is once someone has replied: an opening stat, HP, a declared ability."""

    name: str  # unique in its post, and fit to show: "opening Defense"
    value: str
    rule: str
    excerpt: Excerpt
    more_is_better: bool | None = None  # for the post's author; None when `value` is no number
    guards_adding: bool = False  # adding it later is a change too, unless the post was a placeholder
    attested: bool = False  # a die that staff typed or a bot posted: fixed at once, reply or no reply


@dataclass(frozen=True, slots=True)
class PostResult:
    post: Post
    number: int  # counted from 1
    check: Check
    skipped: tuple[Skipped, ...] = ()
    read: tuple[tuple[str, Excerpt], ...] = ()  # each thing read: what it was taken for, and its words
    facts: tuple[Fact, ...] = ()
    roll_labels: tuple[str, ...] = ()  # what each of `post.rolls` is for; "" where the post does not say
    opening: bool = False  # it sets up a fighter or an enemy
    read_as: Post | None = None  # the post with staff's corrections, if it has any


@dataclass(frozen=True, slots=True)
class Entry:
    """One fighter's HP, or whatever else the encounter measures, after one post, in both ledgers."""

    post_id: str
    fighter: str
    working: Sum  # from the HP before to what the post should show
    claimed: int | None  # what the post says; None when it states no HP
    played: int  # what play went on from
    corrected: int  # with every slip so far put right


@dataclass(frozen=True, slots=True)
class Action:
    """What a fighter did in one post, for the ledger."""

    post_id: str
    fighter: str
    summary: str  # "Offensive B hits Vex"
    working: Sum | None = None


@dataclass(frozen=True, slots=True)
class Stat:
    name: str
    value: str
    origin: Origin


@dataclass(frozen=True, slots=True)
class Gauge:
    """Where a fighter stands in a game that follows something other than HP."""

    start: int | None
    played: int | None
    corrected: int | None


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    account: str | None  # None for an enemy that nobody plays
    hp: int | None  # as play went, floored at 0
    corrected_hp: int | None = None
    starting_hp: int | None = None
    stats: tuple[Stat, ...] = ()
    gauge: Gauge | None = None  # in the encounter's measure, when that is not HP
    condition: str | None = None  # "2 wounds, dead"

    @property
    def measured(self) -> Gauge:
        return self.gauge or Gauge(self.starting_hp, self.hp, self.corrected_hp)


@dataclass(frozen=True, slots=True)
class Encounter:
    kind: str  # "duel", "mini-boss", "spar"
    fighters: tuple[Fighter, ...]
    winners: tuple[str, ...] = ()  # empty while the fight is open
    entries: tuple[Entry, ...] = ()
    actions: tuple[Action, ...] = ()
    stakes: Stakes = Stakes.UNDECIDED
    measure: str = "HP"  # what the entries and the fighters' gauges count

    @property
    def dead(self) -> tuple[str, ...]:
        lost = self.kind == LIFE_OR_DEATH and self.winners
        return tuple(
            one.name for one in self.fighters if (lost and one.hp == 0) or DEAD in (one.condition or "").split(", ")
        )

    @property
    def deadly(self) -> bool:
        return self.kind == LIFE_OR_DEATH or bool(self.dead)

    @property
    def high_stakes(self) -> bool:
        return self.kind == LIFE_OR_DEATH or self.kind.endswith("boss")


@dataclass(frozen=True, slots=True)
class ReadingMet:
    """A place where the rulebook allows several readings and this fight settled on one that is not the default."""

    setting: str  # its key in the settings
    question: str
    reading: str
    meaning: str
    post_id: str


@dataclass(frozen=True, slots=True)
class UnknownAbility:
    name: str
    fighter: str
    post_id: str
    gain: str | None = None  # what it was taken to explain, such as "6 HP"


@dataclass(frozen=True, slots=True)
class Participant:
    account: str
    role: str  # "fighter", "staff" or "onlooker"
    characters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Aftermath:
    """Something that a fight leaves a character with for a time, and that a later fight must respect."""

    kind: str  # the game's own word for it
    character: str
    account: str  # as `Post.account`
    since: datetime
    days: int
    place: str  # fit to show: "post 14 of “Rooftop scrap”"


@dataclass(frozen=True, slots=True)
class History:
    """The stored copies behind an audit. Nothing from before the first can be seen."""

    copies: int
    first_copied_at: datetime
    this_copy_at: datetime
    this_copy_hash: str
    supplied_by: str | None = None  # who gave this copy to the desk


@dataclass(frozen=True, slots=True)
class Audit:
    thread: Thread
    rules: str | None  # the game's name in `--rules`; None when no game was recognised
    game_title: str | None
    guessed_from: str | None  # why that game was guessed; None when it was given
    posts: tuple[PostResult, ...]
    encounters: tuple[Encounter, ...] = ()
    findings: tuple[Finding, ...] = ()
    roster: tuple[Participant, ...] = ()
    readings: tuple[ReadingMet, ...] = ()
    unknown_abilities: tuple[UnknownAbility, ...] = ()
    limits: tuple[str, ...] = ()  # what was not checked in the thread as a whole, and why
    history: History | None = None
    compared: bool = True  # False when earlier copies may exist, and could not be looked at
    aftermaths: tuple[Aftermath, ...] = ()  # what this thread's fights leave behind
    dismissed: tuple[Finding, ...] = ()  # by staff, and so not among `findings`
    record: tuple[Decided, ...] = ()
    graded: bool = False

    @property
    def status(self) -> Status:
        if any(finding.verdict is not Verdict.NOTE for finding in self.findings):
            return Status.FINDINGS
        checks = {result.check for result in self.posts}
        replayed = self.compared and self.encounters and checks & {Check.CHECKED, Check.PARTIAL}
        return (
            Status.CLEAN if replayed and self.thread.complete and Check.UNCHECKED not in checks else Status.INCOMPLETE
        )
