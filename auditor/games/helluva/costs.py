"""Every result that a round may have, given what the posts leave open about it."""

from functools import partial
from itertools import product

from auditor.games.helluva.injuries import Exchange, Side, cost
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import UNHURT, Pools
from auditor.replay.readings import Ask

_MOST_MINORS, _MOST_MAJORS = 3, 2
_MOST_WAYS = 40  # past this a round is too open to be judged


def exchanges(fight: Fight, played: Round, account: str) -> list[Exchange]:
    own, foe = played.sides(account)
    ways = (
        []
        if played.surely_escape
        else [(role, False) for role in (False, True) if played.attacker in (None, account if role else foe.account)]
    )
    if played.escapee:
        ways.append((played.escapee != account, True))
    declined = any(span.line.whole.says("declines") for _, span in fight.saying(played.window, "counter"))
    return [
        Exchange(Side(own.natural, mine), Side(foe.natural, theirs), attacking, escape, casual, declined)
        for mine, theirs, (attacking, escape), casual in product(
            sorted(own.totals), sorted(foe.totals), ways, fight.casual
        )
    ]


def allowed_costs(fight: Fight, played: Round, account: str) -> set[Pools]:
    ways = exchanges(fight, played, account)
    if played.open or len(ways) > _MOST_WAYS:
        majors = _MOST_MAJORS if False in fight.casual or played.faulted else 0
        return {Pools(minor, major) for minor in range(_MOST_MINORS + 1) for major in range(majors + 1)}
    found = set()
    for way in ways:
        found |= {outcome.value for outcome in fight.bout.readings.outcomes(partial(cost, exchange=way))}
    if (
        0 in played.margins(account)
        and played.sides(account)[1].natural != 20
        and played.sides(account)[0].natural == 1
    ):
        found.add(UNHURT)  # a tie that is rolled again may be void
    return found


def likely_cost(ask: Ask, fight: Fight, played: Round, account: str) -> Pools:
    return cost(ask, ask.doubt(("round", played.number), exchanges(fight, played, account)))
