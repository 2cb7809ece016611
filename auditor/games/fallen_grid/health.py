"""A fighter's HP: which attacks hit, what reactions and DR take off, and costs and heals, against the figure given."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.games.fallen_grid import ambiguities, tables
from auditor.games.fallen_grid.actions import Action
from auditor.games.fallen_grid.boosts import boost, edge_between, powers_of
from auditor.games.fallen_grid.effects import KNOWN, Effect
from auditor.games.fallen_grid.state import Attack, Battle, Boon, Combatant, Turn, sums_of
from auditor.reading.claims import Claim
from auditor.replay.bout import Ruling, Stated, hp_gain
from auditor.replay.readings import Ask, TooOpenError
from auditor.results import Fact, Origin, Sum, Verdict

_TAKES_THE_SHARE = "The share that the reduction removes seems to have been taken as the damage."


@dataclass(frozen=True)
class Toll:
    working: Sum
    temp: int
    aimed: tuple[Attack, ...]
    hits: tuple[Attack, ...]


class UnknownDamageError(Exception):
    """An attack may have hit, and its numbers are not known."""


def toll(ask: Ask, turn: Turn, *, righted: bool = False) -> Toll:
    """With `righted`, the attacks count as they would have without their makers' slips."""
    fighter = turn.fighter
    hp, temp = ask.doubt("before", fighter.possible_hp)
    working = Sum().plus(hp, "HP before", Origin.DECLARED)
    aimed = [attack for attack in fighter.pending if _is_aimed(ask, attack, fighter) and not (righted and attack.void)]
    hits = [attack for attack in aimed if _hits(ask, turn, attack, righted)]
    gained = _gain(ask, turn, "temp")
    early = bool(gained and hits) and ask.maybe(
        "temporary HP came first", any(action.part.reactive and action.effect.temp for action in turn.deeds)
    )
    temp += gained * early
    for attacker in dict.fromkeys(attack.attacker for attack in aimed):
        own = [attack for attack in aimed if attack.attacker is attacker]
        working, temp = _from_attacker(ask, turn, working, temp, own, hits, righted)
    working = _costs_and_heals(ask, turn, working)
    return Toll(working, temp + gained * (not early), tuple(aimed), tuple(hits))


def _is_aimed(ask: Ask, attack: Attack, fighter: Combatant) -> bool:
    if fighter not in attack.targets:
        return False
    return (
        ask.maybe(("aimed", attack), attack.targets[0] is fighter)
        if attack.optional or len(attack.targets) > 1
        else True
    )


def _critical(ask: Ask, attack: Attack) -> bool:
    natural = attack.natural or 0
    with_edge = natural < tables.CRITICAL_FROM <= natural + attack.edge_accuracy
    return natural >= tables.CRITICAL_FROM or (with_edge and ask.reading(ambiguities.NATURAL_ROLL) == "with-edge")


def _hits(ask: Ask, turn: Turn, attack: Attack, righted: bool) -> bool:
    if not attack.totals:
        raise UnknownDamageError
    total = (
        attack.right_total
        if righted and attack.right_total is not None
        else ask.doubt(("total", attack), attack.totals)
    )
    standing, raised = _defense(ask, turn)
    defense = raised if standing <= total < raised and ask.maybe(("reaction covers", attack), likely=True) else standing
    if _critical(ask, attack):
        if total >= defense:
            return True
        avoided = defense > standing and ask.reading(ambiguities.CRITICAL_VS_REACTION) == "avoidable"
        return not (avoided or ask.slip("FG-44", f"A natural {attack.natural} hits whatever the Defense."))
    if total >= defense and (attack.natural or 0) <= tables.FUMBLE_UP_TO:
        lifted = (attack.natural or 0) + attack.edge_accuracy > tables.FUMBLE_UP_TO
        counts = lifted and ask.reading(ambiguities.NATURAL_ROLL) == "with-edge"
        return counts or ask.slip("FG-45", f"A natural {attack.natural} misses whatever its total.")
    lands = total >= defense
    why = f"A total of {total} {'hits' if lands else 'misses'} a Defense of {defense}, and seems to have been counted the other way."
    return lands != ask.slip("FG-43", why)


def _defense(ask: Ask, turn: Turn) -> tuple[int, int]:
    """The Defense that stands against every attack, and that with this turn's reactions."""
    fighter = turn.fighter
    if "defense" not in fighter.baseline:
        raise UnknownDamageError
    own = fighter.baseline["defense"]
    reactions = [boon.effect for boon in fighter.boons if boon.since == fighter.turns and boon.effect.turns == 0]
    shown = [table["defense"] for table in (turn.before, fighter.shown) if "defense" in table]
    lowered = [value for value in shown if value < own]
    standing = ask.doubt("Defense", [*lowered, own])
    standing += boost(ask, turn, "defense", skip_reactions=True)
    raised = standing + sum(effect.boosts.get("defense", 0) for effect in reactions)
    becomes = [
        boon.effect.defense_becomes
        for boon in fighter.boons
        if boon.since == fighter.turns and "defense" not in boon.effect.boosts
    ]
    return standing, max([raised, *becomes])


def _from_attacker(
    ask: Ask, turn: Turn, working: Sum, temp: int, attacks: Sequence[Attack], hits: Sequence[Attack], righted: bool
) -> tuple[Sum, int]:
    attacker, start = attacks[0].attacker, working.total
    landed = [attack for attack in attacks if attack in hits]
    dealt = {attack: _damage(ask, attack, righted) for attack in attacks if attack in hits or attack.on_miss}
    for attack in landed:
        working = working.plus(-dealt[attack], f"{attacker.name}'s {attack.name}", Origin.DICE)
        bonus = _critical_bonus(ask, attack)
        working = working.plus(-bonus, "critical hit", Origin.RULE)
        reducible = bonus and _reducers(turn) and ask.reading(ambiguities.CRITICAL_ORDER) == "before"
        dealt[attack] += bonus if reducible else 0
    grazes = sum(dealt[attack] * attack.on_miss // 100 for attack in attacks if attack not in hits and attack.on_miss)
    if grazes and ask.slip("FG-49", "The damage that these attacks deal on a miss seems to have been left out."):
        grazes = 0
    dr = _damage_reduction(ask, turn, attacker, len(landed)) if landed or grazes else 0
    for name, effect in _reducers(turn) if landed else ():
        covered = ask.doubt(
            ("covers", name, attacker),
            [*((attack,) for attack in sorted(landed, key=lambda one: -dealt[one])), tuple(landed), ()],
        )
        saved = _reduction(ask, effect, [dealt[attack] for attack in covered], dr)
        working = working.plus(min(saved, start - working.total), name, Origin.DECLARED)
    dr_covers_grazes = bool(grazes and dr) and ask.reading(ambiguities.DR_SCOPE) == "all"
    working = working.plus(-grazes * dr_covers_grazes, "on a miss", Origin.RULE)
    order = ask.reading(ambiguities.TEMP_HP_ORDER) if temp and working.total < start else "first"
    early = min(temp, start - working.total) if order == "before-dr" else 0
    stopped = min(dr, start - working.total - early)
    if landed and stopped and stopped == start - working.total and ask.reading(ambiguities.LEAST_DAMAGE) == "1":
        stopped -= 1
    working = working.plus(stopped, "DR", Origin.DECLARED).plus(
        -grazes * (not dr_covers_grazes), "on a miss", Origin.RULE
    )
    absorbed = 0 if order == "last" else min(temp, start - working.total)
    return working.plus(absorbed, "temporary HP", Origin.DECLARED), temp - absorbed


def _damage(ask: Ask, attack: Attack, righted: bool) -> int:
    if not attack.damages:
        raise UnknownDamageError
    return (
        attack.right_damage
        if righted and attack.right_damage is not None
        else ask.doubt(("damage", attack), attack.damages)
    )


def _critical_bonus(ask: Ask, attack: Attack) -> int:
    if _critical(ask, attack):
        forgotten = ask.slip("FG-44", f"The +5 for a natural {attack.natural} seems to have been left out.")
        twice = not forgotten and ask.slip("FG-44", "The +5 for a critical hit seems to have been counted twice.")
        return 0 if forgotten else tables.CRITICAL_DAMAGE * (1 + twice)
    high = attack.totals[0] >= tables.CRITICAL_FROM
    return tables.CRITICAL_DAMAGE * (
        high
        and ask.slip(
            "FG-44",
            f"A total of {attack.totals[0]} seems to have been taken for a critical hit; the die was {attack.natural}.",
        )
    )


def _reducers(turn: Turn) -> list[tuple[str, Effect]]:
    fighter = turn.fighter
    live = (boon for boon in fighter.boons if not boon.expired(fighter.turns))
    return list({boon.name: boon.effect for boon in live if boon.effect.percent_off or boon.effect.flat_off}.items())


def _reduction(ask: Ask, effect: Effect, amounts: Sequence[int], dr: int) -> int:
    if not effect.percent_off or not amounts:
        per_hit = len(amounts) > 1 and ask.maybe("reduction is per hit")
        return sum(min(effect.flat_off, amount) for amount in (amounts if per_hit else [sum(amounts)]))
    if len(amounts) > 1 and not ask.maybe("reduction is per hit", likely=True):
        amounts = [sum(amounts)]
    if dr and len(amounts) == 1 and ask.reading(ambiguities.REDUCTION_ORDER) == "dr-first":
        amounts = [max(0, amounts[0] - dr)]
    shares = [amount * effect.percent_off for amount in amounts]
    if ask.slip("FG-55", _TAKES_THE_SHARE):
        return sum(amounts) - sum(share // 100 for share in shares)
    up = any(share % 100 for share in shares) and ask.reading(ambiguities.PERCENT_REDUCTION) == "left"
    return sum(-(-share // 100) if up else share // 100 for share in shares)


def _damage_reduction(ask: Ask, turn: Turn, attacker: Combatant, hits: int) -> int:
    fighter = turn.fighter
    if "dr" not in fighter.baseline:
        raise UnknownDamageError
    own = (
        ask.doubt("own BP", (fighter.power, turn.power_before)) if fighter.power != turn.power_before else fighter.power
    )
    edge = edge_between(ask, own, ask.doubt(("BP", attacker), powers_of(attacker)))
    dr = fighter.baseline["dr"] + boost(ask, turn, "dr")
    for other in tables.EDGES:
        held = f"Edge {edge.level}" if edge.level else "no Edge"
        why = f"The DR of {f'Edge {other.level}' if other.level else 'no Edge'} seems to have been used, and their BP gives {held} against {attacker.name}."
        if (
            other.dr != edge.dr
            and (other.level == 0 or other.level > edge.level and "edge" in turn.post.words)
            and ask.slip(max(edge, other, key=lambda one: one.level).rule, why)
        ):
            return dr + other.dr
    dr += edge.dr
    if (
        dr
        and hits > 1
        and ask.slip("FG-50", "DR seems to have been taken off every hit; it comes off once for each attacker.")
    ):
        return dr * hits
    return 0 if dr and ask.slip("FG-50", "DR seems not to have been taken off.") else dr


def _gain(ask: Ask, turn: Turn, kind: str) -> int:
    """Temporary HP or healing: what this turn's actions give, and whatever a passive may."""
    fighter = turn.fighter
    used = sum(getattr(action.effect, kind) or _rolled(action, kind) for action in turn.deeds)
    passive = (
        getattr(boon.effect, kind)
        for boon in fighter.boons
        if (boon.since is None or boon.effect.recurring or (kind == "heal" and boon.effect.turns))
        and not boon.expired(fighter.turns)
        and not boon.activated
    )
    return ask.doubt(kind, [used + extra for extra in reversed(sums_of(amount for amount in passive if amount))] + [0])


def _rolled(action: Action, kind: str) -> int:
    """A heal or a shield whose size is rolled."""
    if action.swings or not action.dice or action.technique:
        return 0
    about_temp = any(token.meaning == "temp" for token in action.part.tokens)
    heals = any(span.says("healing") for span in action.part.spans)
    return (
        sum(die.total or 0 for die in action.dice)
        if (about_temp if kind == "temp" else heals and not about_temp)
        else 0
    )


def _costs_and_heals(ask: Ask, turn: Turn, working: Sum) -> Sum:
    fighter = turn.fighter
    if working.total <= 0 and not ask.maybe("acts though fallen"):
        return working
    for action in (action for action in turn.deeds if action.effect.hp_cost):
        cost = action.effect.hp_cost
        dr = fighter.baseline.get("dr", 0)
        if dr and ask.slip("FG-52", "DR seems to have been taken off an HP cost."):
            cost = max(0, cost - dr)
        elif ask.slip("FG-52", "The HP cost seems not to have been paid."):
            cost = 0
        working = working.plus(-cost, f"cost of {action.label}", Origin.DECLARED)
    healed = _gain(ask, turn, "heal")
    most, start = fighter.maxima.get("hp", fighter.life.start or 0), working.terms[0].amount
    room = most - (start if healed and ask.maybe("healed before the hits") else working.total)
    return working.plus(max(0, min(healed, room)), "healing", Origin.DECLARED)


def settle(battle: Battle, turn: Turn) -> None:
    fighter, post = turn.fighter, turn.post
    stated = [turn.stats["hp"]] if "hp" in turn.stats else _hp_in_words(turn)
    try:
        if not fighter.possible_hp:
            raise UnknownDamageError
        outcomes = list(battle.bout.readings.outcomes(lambda ask: toll(ask, turn)))
        ruling = battle.bout.weigh(post, "HP", lambda ask: toll(ask, turn), stated, floored=True)
    except (UnknownDamageError, TooOpenError):
        _take_on_trust(battle, turn, stated)
        return
    if ruling.stated is None:
        if fighter.pending:
            battle.docket.skip(post, "No HP figure was read, so HP was worked out from the dice.")
        fighter.possible_hp = list(
            dict.fromkeys((outcome.value.working.total, outcome.value.temp) for outcome in outcomes)
        )
        fighter.possible_hp += ((one.value, ruling.value.temp) for one in stated)
    else:
        fitting = [
            outcome.value for outcome in outcomes if max(0, outcome.value.working.total) == max(0, ruling.played)
        ]
        temps = [one.temp for one in fitting] or [ruling.value.temp]
        _judge(battle, turn, ruling, max(outcome.value.working.total for outcome in outcomes))
        temps = _check_temp(battle, turn, ruling, temps)
        fighter.possible_hp = list(
            dict.fromkeys((hp, temp) for hp in (ruling.played, ruling.expected) for temp in temps)
        )
        battle.docket.lock(post, Fact("HP", str(ruling.stated.value), "FG-53", ruling.stated.span.excerpt, True))
    righted = battle.bout.readings.without_slip(lambda ask: toll(ask, turn, righted=True), ruling.outcome)
    excused = not ruling.agrees and not battle.docket.has_finding(post)
    owed = righted.value.working.total - ruling.expected + ruling.excess * excused
    turn.lost = max(0, (fighter.life.played or 0) - ruling.played)
    claimed = ruling.stated.value if ruling.stated else None
    battle.bout.ledger.enter(post, fighter.life, ruling.value.working, ruling.played, claimed, owed)
    _clear(
        battle,
        turn,
        ruling.value,
        [outcome.value for outcome in outcomes],
        verified=claimed is not None and ruling.agrees,
    )


def _hp_in_words(turn: Turn) -> list[Stated]:
    """For a post with no stat block: "that leaves me at 43 HP"."""
    claims = [
        claim
        for claim in turn.post.claims("level", "stat")
        if claim.meaning("STAT", "REACH") in ("hp", None) and claim.line.mechanical
    ]
    in_actions = {claim for part in turn.layout.parts for span in part.spans for claim in span.claims()}
    claims = [
        claim
        for claim in claims
        if claim.amounts and not claim.amount.signed and (claim not in in_actions or claim.kind == "level")
    ]
    return [Stated(claim.amount.value, claim, _is_own_level(claim, turn)) for claim in claims]


def _is_own_level(claim: Claim, turn: Turn) -> bool:
    clause = claim.clause
    others = any(
        token.type == "YOU" or token.type == "NAME" and token.meaning != turn.fighter.name for token in claim.before[:2]
    )
    a_change = clause.says("paying") or clause.says("gain") or (claim.bracketed and claim.amount.out_of is None)
    lead = claim.before[0] if claim.before else None
    a_level = (
        claim.kind == "level" or lead is None or lead.type in ("TO", "COMMA", "STOP") or lead.text in ("so", "with")
    )
    return claim.find("STAT") is not None and a_level and not others and not a_change


def _take_on_trust(battle: Battle, turn: Turn, stated: Sequence[Stated]) -> None:
    fighter = turn.fighter
    given = next((one for one in stated if one.sure), None)
    reason = "HP was taken as written, because a roll or a stat that it depends on is not known."
    battle.docket.skip(turn.post, reason, given.span if given else None)
    temp = turn.stats["temp"].value if "temp" in turn.stats else 0
    fighter.possible_hp = [(given.value, temp)] if given else []
    if given:
        working = Sum().plus(given.value, "HP as written", Origin.DECLARED)
        battle.bout.ledger.enter(turn.post, fighter.life, working, given.value, given.value)
    turn.bashed = tuple(range(1 + sum(attack.bashing is not False for attack in fighter.pending)))
    fighter.pending = []


def _judge(battle: Battle, turn: Turn, ruling: Ruling[Toll], most: int) -> None:
    """`most` is the highest HP that the rules could give."""
    fighter = turn.fighter
    if ruling.agrees or ruling.stated is None:
        return
    span, verdict = ruling.stated.span, Verdict.ERROR
    announcer = next((attack for attack in ruling.value.hits if attack.called_critical), None)
    if announcer and announcer.called_critical and ruling.excess == -tables.CRITICAL_DAMAGE:
        post, words = announcer.called_critical
        message = (
            f"{announcer.name} is called a critical hit, and its die was {announcer.natural}. The target took the +5."
        )
        battle.docket.report(
            post, Verdict.ERROR, "FG-44", message, [words], gain=hp_gain(announcer.attacker.name, None, -ruling.excess)
        )
        return
    boon = turn.vague_about("hp")
    if boon and (ruling.excess > 0 or boon.since == fighter.turns):
        battle.excuse(turn, boon, f"{ruling.excess:+} HP", span)
        return
    if not ruling.slip and (boon := _credited(turn, abs(ruling.excess))):
        battle.excuse(turn, boon, f"{ruling.excess:+} HP", span)
        return
    if ruling.played < most and (
        fighter.afflicted or any(attack.attacker.may_hit_harder for attack in fighter.pending)
    ):
        battle.docket.skip(turn.post, "HP is lower than the hits explain, and an opponent's ability may be why.", span)
        return
    if ruling.slip and ruling.slip.explanation == _TAKES_THE_SHARE:
        verdict = Verdict.QUESTION
    elif ruling.excess > 0 and ruling.played < most and not ruling.slip:
        verdict = Verdict.QUESTION  # which of the fighter's abilities applied decides whom it favours
    elif ruling.excess < 0 and not battle.life_or_death:
        verdict = Verdict.NOTE  # in a spar a fighter may go easy
    elif not ruling.value.aimed and not any(action.effect.hp_cost for action in turn.deeds):
        verdict = Verdict.QUESTION  # HP that moves for no reason at all suggests something that was not read
    once = (
        (fighter, ruling.slip.explanation[:30])
        if ruling.slip and ruling.slip.rule in ("FG-31", "FG-50", "FG-63")
        else None
    )
    battle.bout.fault(
        turn.post,
        ruling,
        "FG-53",
        f"{fighter.name}'s HP",
        hp_gain(fighter.name, battle.rival(fighter), ruling.excess),
        verdict,
        once=once,
    )


def _credited(turn: Turn, amount: int) -> Boon | None:
    """An ability of the player's own devising, which the post names beside just the amount that is unexplained."""
    for span in (*turn.layout.taken, *turn.layout.remarks, *turn.layout.effects):
        figures = {abs(number) for one in span.amounts for number in (one.value, *one.operands)}
        described = [
            Boon(name.title(), effect, span)
            for name, effect in turn.fighter.abilities.items()
            if effect.protects and name not in KNOWN and not span.says("ability_kind")
        ]
        for boon in (*turn.fighter.boons, *described) if amount in figures else ():
            if set(boon.name.casefold().split()) & {
                token.text for token in span.tokens if token.type == "WORD"
            } and not boon.expired(turn.fighter.turns):
                return boon
    return None


def _check_temp(battle: Battle, turn: Turn, ruling: Ruling[Toll], temps: list[int]) -> list[int]:
    """Temporary HP may run out or be replaced, so only a figure above the most that it could be is wrong."""
    given = turn.stats.get("temp")
    if given is None:
        return [*temps, 0]
    if given.value > max(temps) and ruling.agrees and ruling.played > 0:
        if boon := turn.vague_about("hp"):
            battle.excuse(turn, boon, f"{given.value - max(temps)} temporary HP", given.span)
        else:
            message = f"Temporary HP is given as {given.value}, and comes to {max(temps)} at most."
            used_ability = (
                any(not action.swings and not action.technique for action in turn.deeds) or not turn.fighter.pending
            )
            gain = hp_gain(turn.fighter.name, None, given.value - max(temps))
            battle.docket.report(
                turn.post,
                Verdict.QUESTION if used_ability else Verdict.ERROR,
                "FG-53",
                message,
                [given.span],
                gain=gain,
            )
    return [given.value]


def _clear(battle: Battle, turn: Turn, result: Toll, others: Sequence[Toll], *, verified: bool) -> None:
    fighter = turn.fighter
    alike = [other for other in others if other.working.total == result.working.total] or [result]
    counts = [sum(attack.bashing is True for attack in one.hits) for one in (result, *(alike if verified else others))]
    unsure = sum(attack.bashing is None for attack in result.hits)
    turn.bashed = tuple(dict.fromkeys(count + extra for count in counts for extra in range(unsure + 1)))
    for attack in (attack for attack in fighter.pending if len(attack.targets) > 1 and fighter in attack.targets):
        if verified and all(attack in one.aimed for one in alike):
            attack.targets = [fighter]
            battle.bout.sides.oppose(attack.attacker.life, fighter.life)
        else:
            attack.optional = True
    fighter.pending = []
