"""A fighter's attacks: real dice, the right dice and the right modifiers, and what they leave for the target."""

from collections.abc import Callable

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.actions import Action, Die, Swing
from auditor.games.fallen_grid.boosts import boost, edge_between, powers_of
from auditor.games.fallen_grid.state import Attack, Battle, Combatant, Turn
from auditor.games.fallen_grid.tables import Edge
from auditor.reading.claims import Span
from auditor.replay.bout import Figure, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_SKILL = {"melee": "fighting", "ranged": "energy"}
_LIKELY_TOTALS = 4  # how many of a roll's other fair totals the target may use


def make_attacks(battle: Battle, turn: Turn, *, optional: bool) -> None:
    fighter = turn.fighter
    for action in turn.deeds:
        _check_genuine(battle, turn, action)
        named = _named_targets(battle, fighter, action)
        for place, swing in enumerate(action.swings):
            targets = [named[place]] if len(named) == len(action.swings) else named or battle.foes_of(fighter)
            each = [[target] for target in named] if len(named) > 1 and len(action.swings) == 1 else [targets]
            for aimed in each:
                attack = _attack(battle, turn, action, swing, list(aimed))
                attack.optional = optional or len(each) > 1
                for target in aimed:
                    target.pending.append(attack)
                    target.was_attacked = True
                    if len(aimed) == 1:
                        battle.bout.sides.oppose(fighter.life, target.life)
        unrolled = not action.swings and (
            action.technique == "strike"
            or any(die.dice.roll.sides != 100 for die in action.dice)
            and action.effect.harmful
        )
        if action.effect.harmful or unrolled or (not action.swings and named and not action.part.reactive):
            for target in named or battle.foes_of(fighter):
                target.afflicted = True


def _named_targets(battle: Battle, fighter: Combatant, action: Action) -> list[Combatant]:
    names = dict.fromkeys(token.meaning for token in action.part.tokens if token.type == "NAME")
    return [foe for name in names for foe in battle.foes_of(fighter) if foe.name == name]


def _check_genuine(battle: Battle, turn: Turn, action: Action) -> None:
    docket, post = battle.docket, turn.post
    if docket.thread.transcript:
        return
    typed = [
        die
        for die in action.dice
        if not die.dice.forum and die.dice.roll.sides == 100 or not die.dice.forum and action.swings
    ]
    unrolled = (
        action.technique == "strike"
        and not action.swings
        and not any(other.swings for other in turn.actions if other.part.slot is None)
    )
    if (typed or unrolled) and not any(other.rolls for other in docket.thread.posts):
        docket.limit(
            "No roll by the forum was found, so dice were taken as typed. `auditor inspect` shows what was read."
        )
    elif typed or unrolled:
        message = f"{action.name or 'An attack'} has {'typed dice, and ' * bool(typed)}no roll by the forum behind it."
        spans = [die.span for die in typed] or [action.span]
        docket.report(post, Verdict.QUESTION, "FG-33", message, spans, gain=Gain(turn.fighter.name), once=post)


def _attack(battle: Battle, turn: Turn, action: Action, swing: Swing, targets: list[Combatant]) -> Attack:
    fighter, aim = turn.fighter, swing.accuracy
    attack = Attack(fighter, action.name or "attack", targets, aim.natural if aim else None, (), (), void=turn.void)
    passives = fighter.passives()
    holds_back = any(fighter.holds_back(stat) for stat in _SKILL)
    attack.on_miss = 0 if holds_back else max((effect.on_miss for effect in (action.effect, *passives)), default=0)
    attack.bashing = action.effect.bashing or (None if any(effect.bashing for effect in passives) else False)
    rushes = [
        span
        for span in action.part.spans
        if any(token.meaning == "rushing" for token in span.tokens) and not span.says("negation")
    ]
    if holds_back and rushes and aim and all((aim.total or 0) < foe.shown.get("defense", 0) for foe in targets):
        message = f"{fighter.name} claims Rushing on a miss while holding back accuracy."
        battle.docket.report(turn.post, Verdict.ERROR, "FG-71", message, rushes, gain=Gain(fighter.name))
    said = [span for span in action.part.spans if {"crit", "critical"} & set(span.words) and not span.says("negation")]
    if said and len(action.swings) == 1 and (attack.natural or 100) < tables.CRITICAL_FROM:
        attack.called_critical = (turn.post, said[0])
    if any(die.natural is None for die in (aim, *swing.damage) if die):
        battle.docket.skip(turn.post, "A roll is there, but its number cannot be read.", action.span)
        battle.docket.limit(
            "Some rolls show no number to a plain fetch. Use --render, or save the pages from your browser."
        )
    elif any(die.dice.roll.total is None for die in (aim, *swing.damage) if die):
        battle.docket.skip(
            turn.post, "A roll's number cannot be read, so the player's own figure was used.", action.span
        )
    if aim and aim.natural is not None and targets:
        attack.totals, attack.right_total = _judge(
            battle, turn, [aim], "accuracy", lambda ask: _accuracy(ask, turn, action, targets)
        )
        attack.edge_accuracy = battle.bout.readings.default(lambda ask: _edge(ask, turn, targets)).value.accuracy
    if swing.damage and targets and all(die.natural is not None for die in swing.damage):
        critical = (attack.natural or 0) >= tables.CRITICAL_FROM
        attack.damages, attack.right_damage = _judge(
            battle, turn, swing.damage, "damage", lambda ask: _damage(ask, turn, targets), critical=critical
        )
        attack.void |= not _check_dice(battle, turn, action, swing)
    if attack.totals and aim:
        summary = f"{action.label} at {' or '.join(target.name for target in targets)}: {attack.totals[0]} to hit"
        summary += f", {attack.damages[0]} damage" if attack.damages else ""
        battle.bout.ledger.act(turn.post, fighter.life, summary[0].upper() + summary[1:])
    return attack


def _edge(ask: Ask, turn: Turn, targets: list[Combatant]) -> Edge:
    foe = ask.doubt("target", targets)
    own = turn.fighter.power
    if turn.power_before and own and turn.power_before.current < own.current:
        own = ask.doubt("own BP", (own, turn.power_before))
    return edge_between(ask, own, ask.doubt("foe's BP", powers_of(foe)))


def _with_edge(ask: Ask, turn: Turn, targets: list[Combatant], working: Sum, part: Callable[[Edge], int]) -> Sum:
    edge = _edge(ask, turn, targets)
    for other in tables.EDGES[:: -1 if edge.level else 1]:
        if part(other) > part(edge):
            held = f"Edge {edge.level}" if edge.level else "no Edge"
            rule = "FG-62" if len(turn.fighter_foes) > 1 else other.rule
            if ask.slip(
                rule,
                f"Edge {other.level} seems to have been added, and their BP gives {held} against {targets[0].name}.",
            ):
                return working.plus(part(other), f"Edge {other.level}", Origin.RULE)
    summed = sum(map(part, tables.EDGES[: edge.level + 1]))
    if summed > part(edge) and ask.slip("FG-62", _SUMMED):
        return working.plus(summed, "every level of Edge", Origin.RULE)
    return working.plus(part(edge), f"Edge {edge.level}", Origin.RULE)


_SUMMED = "The bonuses of every level of Edge seem to have been added up."


def _own_stat(ask: Ask, turn: Turn, stat: str, label: str) -> Sum:
    """The stat that a modifier starts from. One that is held back is taken as shown."""
    fighter = turn.fighter
    known = [table[name] for table in (fighter.baseline,) for name in (stat, _SKILL.get(stat)) if name in table]
    held = [fighter.shown[stat]] if fighter.holds_back(stat) and stat in fighter.shown else []
    origin = Origin.SHEET if fighter.character.sheet and stat in fighter.character.sheet.stats else Origin.DECLARED
    return Sum().plus(ask.doubt(stat, [*held, *known] or [0]), label, origin)


def _accuracy(ask: Ask, turn: Turn, action: Action, targets: list[Combatant]) -> Figure:
    reach = action.effect.range or ask.doubt("range", tuple(_SKILL))
    other = "melee" if reach == "ranged" else "ranged"
    if action.effect.range and ask.slip("FG-42", f"The {other} accuracy seems to have been used for a {reach} attack."):
        reach = other
    working = _with_edge(
        ask, turn, targets, _own_stat(ask, turn, reach, f"{reach} accuracy"), lambda edge: edge.accuracy
    )
    own = ask.doubt("technique's accuracy", (action.effect.boosts.get("accuracy", 0), 0))
    return Figure(working.plus(boost(ask, turn, "accuracy") + own, "abilities", Origin.DECLARED))


def _damage(ask: Ask, turn: Turn, targets: list[Combatant]) -> Figure:
    working = _with_edge(
        ask, turn, targets, _own_stat(ask, turn, "damage_mod", "Damage Modifier"), lambda edge: edge.damage
    )
    declared = [action.effect.boosts.get("damage", 0) for action in turn.deeds if action.swings]
    return Figure(
        working.plus(
            boost(ask, turn, "damage") + ask.doubt("technique's damage", (0, *declared)), "abilities", Origin.DECLARED
        )
    )


def _judge(
    battle: Battle, turn: Turn, dice: list[Die], what: str, compute: Callable[[Ask], Figure], *, critical: bool = False
) -> tuple[tuple[int, ...], int]:
    """Checks the modifier on some dice. Returns the totals that the target may use, and the right one."""
    fighter, docket = turn.fighter, battle.docket
    natural = sum(die.natural or 0 for die in dice)
    rest = sum(die.total or 0 for die in dice[1:])
    posted = [total + rest for total in dice[0].noted or (dice[0].total or 0,)]
    wrong_by = sum(die.wrong_by for die in dice)
    fair = [outcome.value.working.total for outcome in battle.bout.readings.outcomes(compute)]
    if critical and posted[0] - natural not in fair and posted[0] - natural - tables.CRITICAL_DAMAGE in fair:
        posted = [
            total - tables.CRITICAL_DAMAGE for total in posted
        ]  # the attacker wrote it in; the target adds it once
    known = any(
        stat in fighter.baseline for stat in (("damage_mod",) if what == "damage" else (*_SKILL, *_SKILL.values()))
    )
    span = dice[0].note or dice[0].span
    stated = [Stated(total - natural - wrong_by, span, sure=known and len(posted) == 1) for total in posted]
    ruling = battle.bout.weigh(turn.post, f"{what} modifier", compute, stated)
    before_note = [(dice[0].rolled or 0) + rest] if dice[0].note else []
    totals = tuple(dict.fromkeys([*posted, posted[0] - wrong_by, *before_note]))
    if ruling.stated is None:
        docket.skip(
            turn.post,
            f"The {what} modifier was not checked: the stat behind it, or the note on it, is not clear.",
            span,
        )
    if ruling.agrees:
        return totals, posted[0] - wrong_by
    if ruling.played < max(fair):
        if ruling.played < fair[0]:
            _note_shortfall(battle, turn, ruling.played, ruling.value.working, what, span)
            # The target may add what the roll left out.
            return tuple(dict.fromkeys([*totals, *(natural + modifier for modifier in fair[:_LIKELY_TOTALS])])), posted[
                0
            ]
    if boon := turn.vague_about(what):
        battle.excuse(turn, boon, f"{ruling.excess:+} {what}", span)
        return totals, posted[0]
    if not docket.has_finding(turn.post):
        verdict = Verdict.QUESTION if ruling.slip and ruling.slip.explanation == _SUMMED else Verdict.ERROR
        rule = "FG-42" if what == "accuracy" else "FG-47"
        gain = Gain(fighter.name, f"{ruling.excess} {what}")
        habit = (
            (fighter, "Edge") if ruling.slip and "Edge" in ruling.slip.explanation else (fighter, what, ruling.excess)
        )
        battle.bout.fault(turn.post, ruling, rule, f"the {what} modifier", gain, verdict, once=habit)
    return tuple(dict.fromkeys([*totals, natural + ruling.expected])), natural + ruling.expected


def _note_shortfall(battle: Battle, turn: Turn, given: int, working: Sum, what: str, span: Span) -> None:
    """A modifier below what is due harms only its owner. A spar allows it, and the target may have added the rest."""
    battle.docket.verified(turn.post)
    if given == 0 or turn.fighter.afflicted or turn.post.says("holding_back") and not battle.life_or_death:
        return
    message = f"The {what} modifier is given as {given}, and could be {working.total}."
    verdict, rule = (
        (Verdict.QUESTION, "FG-68")
        if battle.life_or_death
        else (Verdict.NOTE, "FG-42" if what == "accuracy" else "FG-47")
    )
    battle.docket.report(turn.post, verdict, rule, message, [span], working=working, once=turn.fighter)


def _check_dice(battle: Battle, turn: Turn, action: Action, swing: Swing) -> bool:
    due, rolled = action.effect.dice, swing.damage[0].dice.roll
    if rolled.sides is None:
        message = "The damage roll is not of one size of die. Dice of different sizes need rolls of their own."
        battle.docket.report(turn.post, Verdict.QUESTION, "FG-39", message, [swing.damage[0].span])
        return True
    extra = action.effect.extra_dice or any(effect.extra_dice for effect in turn.fighter.passives())
    if due is None or rolled.sides is None or any(die.dice.roll.dice == due for die in swing.damage):
        if due is None and action.name:
            battle.docket.limit(
                "Techniques' dice and costs are as the players declare them, where no table lists them."
            )
        if len(swing.damage) == 1 or extra or action.technique != "strike" or turn.vague_about("damage"):
            return True
        message, verdict = (
            f"Strike has {len(swing.damage)} damage rolls, and nothing declared adds one.",
            Verdict.QUESTION,
        )
    else:
        count, sides = map(int, due.split("d"))
        split = (
            all(die.dice.roll.sides == sides for die in swing.damage)
            and sum(die.dice.roll.count or 0 for die in swing.damage) == count
        )
        if split or extra:
            return True
        if boon := turn.vague_about("damage"):
            battle.excuse(turn, boon, f"{rolled.dice} for {due}", swing.damage[0].span)
            return True
        smaller = (rolled.count or 1) * rolled.sides < count * sides
        message = f"{action.name} deals {due}, and its damage is rolled on {rolled.dice}."
        verdict = Verdict.NOTE if smaller and not battle.life_or_death else Verdict.ERROR
    battle.docket.report(
        turn.post,
        verdict,
        "FG-46",
        message,
        [swing.damage[0].span],
        gain=Gain(turn.fighter.name),
        once=(turn.fighter, action.key, rolled.dice),
    )
    return verdict is not Verdict.ERROR
