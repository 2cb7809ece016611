"""Every result that a round may have, given what the posts leave open about it."""

from functools import partial
from itertools import product
from typing import Literal

from auditor.games.helluva.dealings import injury_acknowledged, injury_words
from auditor.games.helluva.injuries import Exchange, Side, cost
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import MOST_IN_A_ROUND, UNHURT, Pools
from auditor.replay.readings import Ask

_MOST_WAYS = 40  # past this a round is too open to be judged


def exchanges(fight: Fight, played: Round, account: str) -> list[Exchange]:
    own, foe = played.sides(account)
    roles = (False, True) if played.attacker is None else (played.attacker == account,)
    ways = [] if played.surely_escape else [(attacking, False) for attacking in roles]
    if played.escapee:
        ways.append((played.escapee != account, True))
    counter = _counter(fight, played)
    return [
        Exchange(Side(own.natural, mine), Side(foe.natural, theirs), attacking, escape, casual, counter)
        for mine, theirs in product(sorted(own.totals), sorted(foe.totals))
        for (attacking, escape), casual in product(ways, fight.casual)
    ]


def _counter(fight: Fight, played: Round) -> Literal["taken", "declined"] | None:
    spoken_of = [span for _, span in fight.saying(played.window, "counter")]
    if any(span.line.whole.says("declines") for span in spoken_of):
        return "declined"
    return "taken" if spoken_of else None


def allowed_costs(fight: Fight, played: Round, account: str, *, hurt_rival: bool) -> set[Pools]:
    """After a wrong call anything may be written down, but only for the fighter whom the posts injure."""
    ways = exchanges(fight, played, account)
    untouched = played.faulted and (hurt_rival or not injury_acknowledged(fight, played))
    if (played.open and not untouched) or len(ways) > _MOST_WAYS:
        major_called = played.faulted and any(injury_words(fight, played, "MAJOR"))
        majors = MOST_IN_A_ROUND.major if False in fight.casual or major_called else 0
        return {Pools(minor, major) for minor in range(MOST_IN_A_ROUND.minor + 1) for major in range(majors + 1)}
    found = {lost for way in ways for lost in fight.bout.possible(partial(cost, exchange=way))}
    may_be_void = 0 in played.margins(account) and played.sides(account)[1].natural != 20  # a tie, rolled again
    return found | {UNHURT} if untouched or may_be_void else found


def likely_cost(ask: Ask, fight: Fight, played: Round, account: str) -> Pools:
    return cost(ask, ask.doubt(("round", played.number), exchanges(fight, played, account)))
