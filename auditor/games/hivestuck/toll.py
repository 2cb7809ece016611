"""What a troll's HP comes to, after the hits, defences, wounds and heals since its last post."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.games.hivestuck import allowances, ambiguities, tables
from auditor.games.hivestuck.events import Heal, Hit, Wound
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.words import is_noun, places
from auditor.reading.claims import Span
from auditor.replay.readings import Ask, TooOpenError
from auditor.results import Origin, Sum

LUSUS = "lusus"
Defence = Ability | str | None


@dataclass(frozen=True)
class Toll:
    working: Sum
    landed: tuple[Hit | Heal, ...] = ()
    defence: Defence = None
    blocked: Hit | None = None
    saved: int = 0  # by the defence
    owed: int = 0  # wrongly taken, through slips in other posts
    ticks: int = 0
    copied: bool = False  # it follows another player's wrong figure

    @property
    def hits(self) -> list[Hit]:
        return [event for event in self.landed if isinstance(event, Hit)]

    @property
    def healed(self) -> bool:
        return any(isinstance(event, Heal) for event in self.landed)


def toll(ask: Ask, fight: Fight, turn: Turn) -> Toll:
    troll = turn.troll
    working = Sum().plus(ask.doubt("before", troll.possible_hp), "HP before", Origin.DECLARED)
    landed = [event for event in troll.pending if _lands(ask, event, turn)]
    hits = [event for event in landed if isinstance(event, Hit)]
    healed = len(hits) < len(landed)
    if healed and ask.maybe("heal comes last"):
        landed.sort(key=lambda event: isinstance(event, Heal))
    defence = _defence(ask, turn) if hits else None
    blocked = ask.doubt("hit blocked", hits[::-1]) if defence else None
    saved = owed = 0
    for event in landed:
        if isinstance(event, Heal):
            working = _healed(ask, working, event, troll)
            owed -= min(event.excess, working.terms[-1].amount)
            continue
        amount = _amount(ask, event)
        stopped = _stopped(ask, defence, event, amount) if blocked and _covers(ask, blocked, event) else 0
        working = working.plus(-amount, event.label, Origin.DICE).plus(stopped, str(defence), Origin.DECLARED)
        saved += stopped
        if amount == event.amounts[0] and amount > stopped:
            owed += min(event.excess, amount - stopped)
    ticks = _ticks(ask, fight, turn, cleared=healed)
    working = working.plus(-ticks, "ongoing damage", Origin.RULE)
    told = troll.told if troll.told and ask.maybe("copied") else None
    if told:
        miscount = told.stated.value - told.working.total
        working, owed = working.plus(miscount, "as copied", Origin.DECLARED), owed - miscount
    return Toll(working, tuple(landed), defence if saved else None, blocked, saved, owed, ticks, told is not None)


def totals(fight: Fight, turn: Turn) -> list[int]:
    """Every HP that the troll could fairly be on after this post; empty when that cannot be told."""
    if not turn.troll.possible_hp or any(not event.amounts for event in turn.troll.pending):
        return []
    try:
        return fight.bout.totals(lambda ask: toll(ask, fight, turn))
    except TooOpenError:
        return []


def fits(fight: Fight, turn: Turn) -> bool:
    """Whether the post's HP follows from what is pending, without recording anything."""
    bare = (one for one in turn.figures.loose if not is_noun(one.span.line, one.span.token_after))
    stated = {max(0, one.value) for one in (*turn.figures.hp, *bare, *turn.figures.knocked_out)}
    return bool(stated) and any(max(0, total) in stated for total in totals(fight, turn))


def _lands(ask: Ask, event: Hit | Heal, turn: Turn) -> bool:
    troll = turn.troll
    if troll not in event.targets:
        return False
    if isinstance(event, Hit) and event.shield is troll and turn.post.says("taking_for"):
        return True
    if len(event.targets) > 1 or (isinstance(event, Hit) and event.optional):
        return ask.maybe(("lands", event), likely=event.targets[0] is troll)
    return True


def _amount(ask: Ask, hit: Hit) -> int:
    for slip, amount in hit.slips:
        if ask.slip(slip.rule, slip.explanation):
            return amount
    return ask.doubt(("amount", hit), hit.amounts)


def _covers(ask: Ask, blocked: Hit, hit: Hit) -> bool:
    paired = hit.volley is not None and hit.volley is blocked.volley
    return hit is blocked or (paired and ask.reading(ambiguities.DOUBLE_HIT) == "both")


def _defence(ask: Ask, turn: Turn) -> Defence:
    """What may have softened a hit."""
    owned = turn.abilities(*tables.DEFENCES)
    declared: list[Defence] = [ability for ability in owned if turn.strength(ability) >= Strength.NAMED]
    hinted: list[Defence] = [ability for ability in owned if turn.strength(ability) is Strength.HINTED]
    shrugs_off = any(one.span.find("NONE") and not one.span.find("COLON") for one in turn.figures.taken)
    if shrugs_off or turn.post.says("block"):
        hinted += owned
    if lusus := lusus_mention(turn):
        announced = lusus.line.mechanical and lusus.sentence.says("block")
        (declared if announced else hinted).append(LUSUS)
    if defence := ask.doubt("defence", [*declared, None, *hinted]):
        return defence
    silent = (ability for ability in owned if turn.strength(ability) <= Strength.LISTED)
    return next((ability for ability in silent if allowances.used_unsaid(ask, turn.troll, ability, "HS-33")), None)


def lusus_mention(turn: Turn) -> Span | None:
    if turn.troll.is_kid:
        return None
    for line in sorted(turn.post.lines, key=lambda line: not line.mechanical):
        if named := next(places([line], "LUSUS"), None):
            return named
        if line.whole.says("lusus") or turn.troll.profile.lusus_words.intersection(line.whole.words):
            return line.whole
    return None


def _stopped(ask: Ask, defence: Defence, hit: Hit, amount: int) -> int:
    if hit.kind is Kind.OFFENSIVE_A:
        overridden = defence != LUSUS or ask.reading(ambiguities.LUSUS_BLOCK) == "yes"
        if overridden and not ask.slip("HS-60", "A defence was used against offensive A, which overrides it."):
            return 0
    if isinstance(defence, Ability) and defence.kind is Kind.DEFENSIVE_A:
        return min(amount, tables.DEFENSIVE_A_REDUCTION[defence.tier_in(ask)])
    return amount


def _healed(ask: Ask, working: Sum, heal: Heal, troll: Troll) -> Sum:
    amount = ask.doubt(("amount", heal), heal.amounts)
    if working.total < 0 and ask.maybe("healed from 0"):
        working = working.plus(-working.total, "HP stops at 0", Origin.RULE)
    if heal.stacked and ask.slip("HS-50", "Two heals were both counted; only one does."):
        amount += heal.stacked
    room = max(0, _maximum(ask, troll) - working.total) if troll.max_hp else amount
    if amount > room and ask.slip("HS-73", "The heal goes past the maximum HP."):
        room = amount
    return working.plus(min(amount, room), heal.label, Origin.RULE)


def _maximum(ask: Ask, troll: Troll) -> int:
    """An offensive A that is answered in this post may already have lowered it."""
    return ask.doubt("maximum", troll.max_hp) - ask.doubt("maximum just lowered", (0, *troll.max_hp_losses))


def stacked(ask: Ask, wounds: Sequence[Wound]) -> int:
    """How much damage these wounds do in one tick."""
    bleeding = [wound for wound in wounds if _is_open(ask, wound)]
    novices = len({wound.ability for wound in bleeding if wound.ability.tier == 0})
    others = sum(wound.ability.tier != 0 for wound in bleeding)
    if not novices or novices + others == 1 or ask.reading(ambiguities.NOVICE_WOUNDS) == "yes":
        return novices + others
    if not others:
        return 1
    return others + 1 if ask.maybe("a novice wound adds to a stack") else others


def _is_open(ask: Ask, wound: Wound) -> bool:
    if wound.blocked and ask.reading(ambiguities.BLOCKED_WOUND) == "prevented":
        return False
    return not wound.doubtful or ask.maybe(("wounded", wound), likely=True)


def _ticks(ask: Ask, fight: Fight, turn: Turn, *, cleared: bool) -> int:
    troll = turn.troll
    if not troll.wounds:
        return 0
    turns_since = sum(taker is not troll for taker, _ in fight.turns.taken[troll.settled_at :])
    if not turns_since:
        return 0
    if cleared and not ask.maybe("a tick before the heal"):
        forgot = ask.slip("HS-64", "The wound was still counted after a support ability closed it.")
        return stacked(ask, troll.wounds) if forgot else 0
    if ask.slip("HS-62", "The ongoing damage was left out.") or (turn.roll is None and ask.maybe("ticks later")):
        return 0
    timing = ask.reading(ambiguities.ONGOING_TICK)
    old = stacked(ask, [wound for wound in troll.wounds if not wound.fresh])
    every = stacked(ask, troll.wounds)
    return {"turn-after": old, "reply": every, "every-post": every + old * turns_since}[timing]
