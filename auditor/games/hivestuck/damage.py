"""Compares the damage that a post gives with what its dice are worth."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from auditor.games.hivestuck import doubts, tables
from auditor.games.hivestuck.damage_figures import stated_damage
from auditor.games.hivestuck.events import Told, Use
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.second_thoughts import may_withdraw, plainly_withdraws
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import Strike
from auditor.games.hivestuck.tables import Kind
from auditor.replay.bout import Ruling, Stated
from auditor.replay.readings import Ask, Slip
from auditor.results import Verdict

_HEADER_FIGURES = 2  # the count and the sides, which come before the faces


@dataclass(frozen=True)
class Blows:
    """What an attack is taken to have done."""

    strike: Strike
    amounts: tuple[tuple[int, ...], ...]  # for each blow: as played, then what else it could fairly be
    stated: Stated | None = None
    excess: int = 0
    misleading: dict[int, Told] = field(default_factory=dict)
    unsaid: Ability | None = None  # an offensive B that the post does not name, and that would explain it

    @property
    def wounding(self) -> Ability | None:
        ability = self.unsaid or self.strike.ability
        return ability if ability and ability.kind is Kind.OFFENSIVE_B and self.amounts else None


def judge(fight: Fight, turn: Turn, compute: Callable[[Ask], Strike], *, excused: str | None = None) -> Blows:
    """`excused` is why a difference would prove nothing."""
    if kind := tables.KIND_BY_DICE.get(turn.dice or ""):
        turn.assume(kind)
    fair = fight.bout.possible(compute)
    stated = stated_damage(fight, turn, fair)
    heeded = [replace(one, sure=False) for one in stated] if excused else stated
    ruling, also_fair = _weigh(fight, turn, compute, heeded)
    _record_ability(turn, ruling)
    if ruling.stated is None:
        fight.docket.verified(turn.post)
        fight.docket.skip(
            turn.post, excused or "No damage figure was read, so the damage was worked out from the dice."
        )
        return _from_dice(turn, ruling, stated, fair)
    if not ruling.agrees:
        return _slipped(fight, turn, _against_reported_dice(turn, ruling), ruling.stated, stated)
    turn.troll.learn_label("damage", ruling.stated)
    if not ruling.stated.sure:
        # A figure that may mean something else rules out nothing that the dice allow.
        return replace(_from_dice(turn, ruling, [], fair), stated=ruling.stated, misleading={})
    later = [one for one in stated if one.sure and one.span.start > ruling.stated.span.start]
    misleading = _misleading(turn, later, ruling, [ruling.expected])
    hits = ruling.value.hits
    amounts = tuple((hit,) for hit in hits) if len(hits) > 1 or not also_fair else ((sum(hits), *also_fair),)
    return Blows(ruling.value, amounts, ruling.stated, misleading=misleading)


def describe(fight: Fight, turn: Turn, blows: Blows, target: str, weapon: str = "Attack") -> None:
    summary = f"{blows.strike.ability or weapon} {'hits' if blows.strike.hits else 'misses'} {target}"
    fight.bout.ledger.act(turn.post, turn.troll.life, summary.strip(), blows.strike.working)


def _weigh(
    fight: Fight, turn: Turn, compute: Callable[[Ask], Strike], stated: Sequence[Stated]
) -> tuple[Ruling[Strike], tuple[int, ...]]:
    """A figure that a later post plainly puts right is a slip, even if some reading would allow it.

    Where that post may be about something else the figure stands, and the target may also take the one returned.
    """
    default = fight.bout.readings.default(compute)
    usual, sure = default.value.working.total, [one for one in stated if one.sure]
    unusual = bool(sure) and all(one.value != usual for one in sure)
    correction = may_withdraw(fight, turn.post, usual) if unusual else None
    if correction and plainly_withdraws(fight, turn.post, correction, usual):
        return Ruling(default, sure[-1], agrees=False), ()
    return fight.bout.weigh(turn.post, "damage dealt", compute, stated), (usual,) if correction else ()


def _from_dice(turn: Turn, ruling: Ruling[Strike], stated: Sequence[Stated], fair: Sequence[Strike]) -> Blows:
    given = [one.value for one in stated if one.sure]
    totals = tuple(dict.fromkeys([*given, *(one.working.total for one in fair)]))
    claims = (claim for claim in turn.post.claims() if claim.line.mechanical and claim.kind != "hp")
    every = [*(Stated(claim.amount.value, claim, sure=False) for claim in claims), *stated]
    misleading = _misleading(turn, every, ruling, totals)
    if len(ruling.value.hits) == 2 and not given:
        amounts = tuple(tuple(dict.fromkeys((*one.hits, 0, 0)[place] for one in fair)) for place in range(2))
    else:
        amounts = (totals,) if any(totals) or misleading else ()
    return Blows(ruling.value, amounts, misleading=misleading)


def _slipped(fight: Fight, turn: Turn, ruling: Ruling[Strike], wrong: Stated, stated: Sequence[Stated]) -> Blows:
    troll, post = turn.troll, turn.post
    # The same shortfall in post after post is one forgotten bonus.
    falls_short = bool(ruling.value.hits) and 0 < ruling.played < ruling.expected
    verdict = Verdict.QUESTION if doubts.about_damage(fight, turn, ruling, wrong) else Verdict.ERROR
    once = (troll, ruling.excess) if falls_short else None
    fight.bout.fault(
        post, ruling, ruling.value.rule, "the damage", fight.gain(troll, ruling.excess), verdict, once=once
    )
    if fight.bout.correction(post, ruling.expected):
        return Blows(ruling.value, ((ruling.expected, ruling.played),), wrong)
    others = [one.value for one in (*stated, *turn.figures.someone_takes) if one.value > 0]
    amounts = tuple(dict.fromkeys((ruling.played, ruling.expected, *others)))
    may_be_doubled = ruling.slip is not None and ruling.slip.excusable and ruling.excess > 0
    unsaid = next(iter(turn.abilities(Kind.OFFENSIVE_B)), None) if may_be_doubled else None
    return Blows(ruling.value, (amounts,), wrong, ruling.excess, unsaid=unsaid)


def _misleading(turn: Turn, stated: Iterable[Stated], ruling: Ruling[Strike], fair: Collection[int]) -> dict[int, Told]:
    """Other figures in the post that the target may take for the damage. Following one is no slip of theirs."""
    strays = (one for one in stated if one.value > 0 and one.value not in fair)
    if ruling.value.rule == "HS-67":
        strays = (replace(one, sure=True) if _declares_the_hit(turn, one) else one for one in strays)
    return {one.value: Told(turn.post, one, ruling.value.working, ruling.value.rule) for one in strays}


def _declares_the_hit(turn: Turn, stated: Stated) -> bool:
    """The story ends on "a hit for 5", and that is the damage die."""
    span = stated.span
    if turn.figures.misses or stated.value != turn.faces[-1] or stated.value in turn.incoming:
        return False
    hedged = span.asked or any(map(span.sentence.says, ("hypothetical", "negation", "supposing")))
    ends_line = not any(token.is_word for token in span.after)
    return stated in turn.figures.dealt and span.follows("HIT") and ends_line and not hedged


def _against_reported_dice(turn: Turn, ruling: Ruling[Strike]) -> Ruling[Strike]:
    """Names the cause when wrong damage comes with dice that are not the post's."""
    for claim in (claim for claim in turn.post.claims("rolled", "header") if claim.line.mechanical):
        amounts = claim.amounts[_HEADER_FIGURES:] if claim.kind == "header" else claim.amounts
        reported = tuple(amount.value for amount in amounts)
        if len(reported) == len(turn.faces) > 1 and reported != turn.faces:
            said, real = (" and ".join(map(str, faces)) for faces in (reported, turn.faces))
            return replace(ruling, slip=Slip("HS-07", f"The post reports dice of {said}; the forum rolled {real}."))
    return ruling


def _record_ability(turn: Turn, ruling: Ruling[Strike]) -> None:
    ability = ruling.value.ability
    if ability is None:
        return
    by_dice = ability.kind in tables.KIND_BY_DICE.values()
    mention = turn.span(ability)
    if ruling.value.hits and ruling.stated:
        needed = Strength.HINTED  # the damage bears it out
    else:
        needed = Strength.NAMED if mention and mention.claims("miss") else Strength.USED
    sure = by_dice or turn.strength(ability) >= needed
    turn.uses.append(Use(ability, mention, sure, missed=not ruling.value.hits))
