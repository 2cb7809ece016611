"""One fight: its fighters, its rounds, and what is known of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from auditor.games.helluva.figures import denied, numbers
from auditor.games.helluva.profile import Profile
from auditor.games.helluva.tables import NATURALS, UNHURT, Pools
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.replay.contest import Contest
from auditor.replay.docket import Gain
from auditor.replay.ledger import Life
from auditor.replay.roster import Roster
from auditor.results import Sum, Verdict
from auditor.site import Sheet

_OF_PLAY = ("NUMBER", "DICE", "MINOR", "MAJOR", "MODIFIER", "NATURAL")
_POSTS_SINCE_DIE = 2
_POSTS_TO_RETRACT = 6
_POSTS_TO_ANSWER = 4  # from a command to the bot's roll


@dataclass(eq=False)
class Combatant:
    account: str
    life: Life
    profile: Profile
    sheet: Sheet | None
    last: list[int | None] = field(default_factory=lambda: [None, None])  # each pool, as last stated
    lost: set[Pools] = field(default_factory=lambda: {UNHURT})  # what it may have lost since
    untallied: list["Round"] = field(default_factory=list)  # the rounds since that may have cost it something
    spared_by_slips: list[int] = field(default_factory=lambda: [0, 0])  # per pool; negative if slips cost it
    penalties: set[str] = field(default_factory=set)  # taken in this fight
    unconfirmed: int = 0  # injuries owed since the last tally, and tallies that could not be read
    prepaid: bool = False  # it took the Minor for a natural 1 before that round was over
    counts_up: bool | None = None  # its "2/6" is injuries taken

    @property
    def name(self) -> str:
        return self.life.name

    @property
    def kind(self) -> str | None:
        return (self.sheet and self.sheet.combatant) or self.profile.kind

    def is_not_meant(self, span: Span) -> bool:
        """By the words of this fighter's own player, which name or address someone else."""
        return span.find("YOU") is not None or span.meaning("NAME") not in (None, self.name)

    def on_sheet(self, stat: str) -> int | None:
        return self.sheet.stats.get(stat) if self.sheet else None


@dataclass(eq=False)
class Round:
    number: int
    throws: tuple[Throw, Throw]
    window: Sequence[ReadPost] = ()  # from its second roll until the next round's
    attacker: str | None = None  # by account; None when the posts leave it open
    escapee: str | None = None
    surely_escape: bool = False
    open: bool = False  # something in it was not understood, so any result may follow
    faulted: bool = False  # it has had its finding
    costs: dict[str, set[Pools]] = field(default_factory=dict)  # by account: every result that some reading allows

    @property
    def closing(self) -> ReadPost:
        return self.throws[1].post

    @property
    def has_natural(self) -> bool:
        return any(throw.natural in NATURALS for throw in self.throws)

    def sides(self, account: str) -> tuple[Throw, Throw]:
        """That account's roll, and the other."""
        first, second = self.throws
        return (first, second) if first.account == account else (second, first)

    def margins(self, account: str) -> set[int]:
        own, foe = self.sides(account)
        return {mine - theirs for mine in own.totals for theirs in foe.totals}

    def owes(self, account: str) -> bool:
        return UNHURT not in self.costs.get(account, {UNHURT})


@dataclass(eq=False)
class Fight(Contest):
    roster: Roster
    posts: Sequence[ReadPost]
    fighters: dict[str, Combatant]  # by account
    throws: Mapping[ReadPost, list[Throw]]
    rounds: list[Round] = field(default_factory=list)
    casual: tuple[bool, ...] = (False, True)  # both, while the posts leave it open

    def author(self, post: ReadPost) -> Combatant | None:
        return self.fighters.get(post.post.account)

    def named(self, name: str) -> Combatant | None:
        return next((one for one in self.fighters.values() if one.name == name), None)

    def rival(self, fighter: Combatant) -> Combatant | None:
        others = [other for other in self.fighters.values() if other is not fighter]
        return others[0] if len(others) == 1 else None

    def is_staff(self, post: ReadPost) -> bool:
        return self.author(post) is None and self.roster.is_staff(post.post)

    def from_to(self, first: ReadPost, last: ReadPost) -> Sequence[ReadPost]:
        return self.docket.posts[first.number - 1 : last.number]

    def previous(self, played: Round) -> Round | None:
        return self.rounds[played.number - 2] if played.number > 1 else None

    def end_of_previous(self, played: Round) -> ReadPost:
        before = self.previous(played)
        return before.closing if before else self.posts[0]

    def next_throw(self, played: Round) -> Throw | None:
        """The one that opens the next round."""
        return self.rounds[played.number].throws[0] if played.number < len(self.rounds) else None

    def throws_around(self, played: Round) -> list[Throw]:
        """Of this round and the one on either side."""
        return [throw for one in self.rounds[max(0, played.number - 2) : played.number + 1] for throw in one.throws]

    def throws_in(self, posts: Sequence[ReadPost]) -> list[Throw]:
        return [throw for post in posts for throw in self.throws[post]]

    def throws_just_before(self, post: ReadPost) -> list[Throw]:
        """Those that the post may speak of, its own among them."""
        return self.throws_in([*self.docket.before(post, _POSTS_SINCE_DIE), post])

    def verdict_posts(self, played: Round) -> list[ReadPost]:
        """Talk that can only be about this round: after its dice, and before the next round's."""
        following = self.next_throw(played)
        return [post for post in self.talk(played.window[1:]) if not following or post.number < following.post.number]

    def talk(self, posts: Sequence[ReadPost]) -> list[ReadPost]:
        """What the fighters themselves write, without their commands to the bot and its answers."""
        return [post for post in posts if self.author(post) and not post.post.roll and post.without_commands]

    def claims(self, posts: Sequence[ReadPost], *kinds: str) -> list[tuple[ReadPost, Claim]]:
        return [(post, claim) for post in self.talk(posts) for claim in post.claims(*kinds)]

    def saying(self, posts: Sequence[ReadPost], cue: str) -> Iterator[tuple[ReadPost, Span]]:
        return ((post, span) for post in self.talk(posts) for span in post.saying(cue, in_story=True))

    def affirming(self, posts: Sequence[ReadPost], cue: str) -> Iterator[tuple[ReadPost, Span]]:
        return ((post, span) for post, span in self.saying(posts, cue) if not denied(span))

    def figures(self, posts: Sequence[ReadPost]) -> set[int]:
        """Every number that could be a total."""
        return {
            figure
            for _, claim in self.claims(posts, "versus", "sum", "number", "left", "rolled", "height")
            for figure in numbers(claim.tokens)
        }

    def command_for(self, throw: Throw) -> ReadPost:
        """The post in which the player chose the dice."""
        if not throw.post.post.bot:
            return throw.post
        earlier = self.docket.before(throw.post, _POSTS_TO_ANSWER)
        own = next((post for post in reversed(earlier) if post.post.account == throw.account), throw.post)
        return own if own.commands else throw.post

    def retraction(self, post: ReadPost) -> ReadPost | None:
        """A post soon after this one in which a fighter or staff takes something back."""
        later = self.docket.after(post, _POSTS_TO_RETRACT)
        involved = (one for one in later if self.author(one) or self.is_staff(one))
        return next((one for one in involved if retracts(one) and not self._only_tidies_itself(one)), None)

    def _only_tidies_itself(self, post: ReadPost) -> bool:
        """As "edit: typo" does, under a later turn."""
        notes = post.saying("retraction", in_story=True)
        return bool(self.throws[post]) and all(
            note.says("own_edit") and not note.line.whole.find(*_OF_PLAY) for note in notes
        )

    def report(
        self,
        post: ReadPost,
        rule: str,
        message: str,
        spans: Sequence[Span] = (),
        *,
        sure: bool = True,
        working: Sum | None = None,
        favours: Combatant | None = None,
    ) -> None:
        verdict = Verdict.ERROR if sure else Verdict.QUESTION
        if retraction := self.retraction(post):
            verdict, message = Verdict.NOTE, f"{message} Post {retraction.number} speaks of a correction."
        gain = Gain(favours.name) if favours else None
        self.docket.verified(post)
        self.docket.report(
            post,
            verdict,
            rule,
            message,
            spans or [line.whole for line in post.commands],
            working=working,
            gain=gain,
        )

    def report_roll(
        self,
        throw: Throw,
        rule: str,
        message: str,
        *,
        sure: bool = True,
        working: Sum | None = None,
        favours: Combatant | None = None,
    ) -> None:
        self.report(self.command_for(throw), rule, message, throw.spans, sure=sure, working=working, favours=favours)

    def fault(
        self, played: Round, post: ReadPost, rule: str, message: str, spans: Sequence[Span], *, sure: bool = True
    ) -> None:
        """A round has one finding at most, and whatever the players make of it afterwards is not held against them."""
        if not played.faulted:
            self.report(post, rule, message, spans, sure=sure and not played.open)
        played.faulted = played.open = True


def retracts(post: ReadPost) -> bool:
    """In talk between players, that is, and not in the story."""
    lines = (span.line for span in post.saying("retraction", in_story=True))
    return any(line.aside or line.whole.find(*_OF_PLAY) or line.whole.says("bookkeeping") for line in lines)
