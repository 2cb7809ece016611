"""What one round costs a fighter, under each reading of the rulebook."""

from dataclasses import dataclass
from typing import Literal

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.tables import MAJOR_ROLL, SURE_INJURY_ROLL, UNHURT, WIDE_GAP, Pools
from auditor.replay.readings import Ask


@dataclass(frozen=True, slots=True)
class Side:
    natural: int
    total: int


@dataclass(frozen=True, slots=True)
class Exchange:
    """A round as one of its fighters sees it."""

    own: Side
    foe: Side
    attacking: bool = False  # in an escape: pursuing
    escape: bool = False
    casual: bool = False
    counter: Literal["taken", "declined"] | None = None

    @property
    def deficit(self) -> int:
        return self.foe.total - self.own.total


def cost(ask: Ask, exchange: Exchange) -> Pools:
    fumbled = exchange.own.natural == 1
    if exchange.escape:
        return _escape_cost(ask, exchange)
    dealt = _dealt(ask, exchange)
    return Pools(dealt.minor + fumbled, dealt.major)


def is_wide(ask: Ask, gap: int) -> bool:
    return gap >= WIDE_GAP or (gap == WIDE_GAP - 1 and ask.reading(open_point.GAP_THRESHOLD) == "10")


def _escape_cost(ask: Ask, exchange: Exchange) -> Pools:
    caught = not exchange.attacking and exchange.deficit > 0
    special = {exchange.own.natural, exchange.foe.natural} & {1, 20} or exchange.foe.total >= MAJOR_ROLL
    if not special or ask.reading(open_point.FLEE_SPECIALS) == "no":
        return Pools(int(caught), 0)
    minors = int(not exchange.attacking and _loses(ask, exchange))
    majors = 0 if exchange.attacking or not minors else _majors(ask, exchange, lost=True)
    dealt = _combined(ask, exchange, minors, majors)
    return Pools(dealt.minor + (exchange.own.natural == 1), dealt.major)


def _loses(ask: Ask, exchange: Exchange) -> bool:
    own, foe = exchange.own.natural, exchange.foe.natural
    if own == foe == 20:
        reading = ask.reading(open_point.DOUBLE_20)
        return reading == "both" or (reading == "totals" and exchange.deficit > 0)
    if 20 in (own, foe):
        return foe == 20
    if (own == 1) != (foe == 1) and ask.reading(open_point.NATURAL_1_LOSES) == "yes":
        return own == 1
    return exchange.deficit > 0


def _dealt(ask: Ask, exchange: Exchange) -> Pools:
    lost = _loses(ask, exchange)
    majors = _majors(ask, exchange, lost=lost)
    minors = _gap_minors(ask, exchange) if lost else 0
    if _surely_injures(ask, exchange, lost=lost):
        as_major = not exchange.casual and ask.reading(open_point.SURE_INJURY_KIND) == "major"
        minors, majors = (minors, max(majors, 1)) if as_major else (max(minors, 1), majors)
    if lost and not (minors or exchange.attacking) and ask.reading(open_point.PLAIN_HIT) == "minor":
        minors = 1
    return _combined(ask, exchange, minors, majors)


def _gap_minors(ask: Ask, exchange: Exchange) -> int:
    if not is_wide(ask, exchange.deficit):
        return 0
    if not exchange.attacking:
        return 1
    counter = ask.reading(open_point.COUNTER)
    if exchange.counter == "declined":
        return int(counter != "gap")
    return 2 if counter == "extra" and exchange.counter == "taken" else 1


def _high_roll_counts(ask: Ask, exchange: Exchange, *, lost: bool) -> bool:
    if lost and not exchange.attacking:
        return True
    whose = ask.reading(open_point.MAJOR_NEEDS_WIN)
    return whose == "anyone" or (lost and whose == "winner")


def _majors(ask: Ask, exchange: Exchange, *, lost: bool) -> int:
    foe = exchange.foe
    if foe.natural == 20 and lost and (not exchange.attacking or ask.reading(open_point.DEFENDER_20) == "majors"):
        return 2
    if max(foe.natural, foe.total, exchange.deficit) < MAJOR_ROLL or not _high_roll_counts(ask, exchange, lost=lost):
        return 0
    measured = {"total": foe.total, "die": foe.natural, "gap": exchange.deficit}
    reached = {figure >= MAJOR_ROLL for figure in measured.values()}
    return int(reached == {True} or measured[ask.reading(open_point.MAJOR_BASIS)] >= MAJOR_ROLL)


def _surely_injures(ask: Ask, exchange: Exchange, *, lost: bool) -> bool:
    total = exchange.foe.total
    if not lost or total < SURE_INJURY_ROLL - 1 or not _high_roll_counts(ask, exchange, lost=lost):
        return False
    return total >= SURE_INJURY_ROLL or ask.reading(open_point.SURE_INJURY_FROM) == "23"


def _combined(ask: Ask, exchange: Exchange, minors: int, majors: int) -> Pools:
    if not majors:
        return Pools(minors, 0) if minors else UNHURT
    dealt = Pools(0, majors)
    if exchange.casual:
        at_least = int(exchange.foe.natural == 20)  # which always injures
        dealt = Pools({"minor": majors, "one": 1, "nothing": at_least}[ask.reading(open_point.CASUAL_MAJOR)], 0)
    if minors and ask.reading(open_point.STACKING) == "add":
        return Pools(dealt.minor + minors, dealt.major)
    return Pools(max(dealt.minor, minors), 0) if exchange.casual else dealt
