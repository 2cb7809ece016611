"""Whether a turn's actions were the fighter's to take: the budget, At-Wills, use limits, the first turn, fleeing."""

from collections import Counter

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.actions import Action
from auditor.games.fallen_grid.state import Battle, Boon, Turn
from auditor.reading.claims import Claim
from auditor.replay.docket import Gain
from auditor.results import Verdict


def _weight(action: Action) -> int:
    """How many actions it takes. Each Strike is one, even when several share a line."""
    return max(1, len(action.swings)) if action.technique == "strike" else 1


def check_budget(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    paid = [
        action
        for action in turn.deeds
        if action.part.slot != "at_will"
        and action.technique != "flee"
        and (action.part.slot or action.swings or action.part.reactive)
    ]
    # Of a roll without a label, only one with damage dice is surely an action.
    paid = [
        action
        for action in paid
        if action.part.slot or action.part.reactive or any(swing.damage for swing in action.swings)
    ]
    standards = [action for action in paid if action.part.slot == "standard"]
    total, standard = sum(map(_weight, paid)), sum(map(_weight, standards))
    battle.docket.verified(turn.post) if paid or turn.actions else None
    if total <= tables.ALL_ACTIONS and standard <= tables.STANDARD_ACTIONS:
        return
    if any(effect.extra_action for effect in (*fighter.passives(), *(action.effect for action in turn.deeds))):
        return
    if boon := turn.vague_about("actions"):
        if not any(action.name == boon.name for action in paid):
            battle.excuse(turn, boon, "an extra action", paid[-1].span)
            return
    reactions = [action for action in paid if action.part.reactive]
    verdict, rule, message = (
        Verdict.ERROR,
        "FG-22",
        f"{fighter.name} takes {total} actions, and a turn has {tables.ALL_ACTIONS}.",
    )
    if (
        reactions
        and total - len(reactions) <= tables.ALL_ACTIONS
        and standard - sum(action in standards for action in reactions) <= tables.STANDARD_ACTIONS
    ):
        rule, message = (
            "FG-28",
            f"With {reactions[0].label}, {fighter.name} takes {total} actions, {standard} of them Standard.",
        )
    elif total <= tables.ALL_ACTIONS:
        rule, message = (
            "FG-24",
            f"{fighter.name} takes {standard} Standard actions, and a turn has {tables.STANDARD_ACTIONS}.",
        )
        if any(action.technique == "strike" for action in standards):
            verdict = (
                Verdict.QUESTION
                if any(span.says("converting") for span in (*turn.layout.remarks, *turn.layout.taken))
                else Verdict.NOTE
            )
            message = f"{message} Strike may be a Bonus action, so only the label is wrong."
    if (
        verdict is Verdict.ERROR
        and rule == "FG-22"
        and sum(_weight(action) for action in paid if action.part.slot or action.technique) <= tables.ALL_ACTIONS
    ):
        verdict = Verdict.QUESTION  # an attack without a label may be a further hit of another
    battle.docket.report(turn.post, verdict, rule, message, [action.span for action in paid], gain=Gain(fighter.name))


def check_action_types(battle: Battle, turn: Turn) -> None:
    for action in turn.deeds:
        due, used = action.effect.takes, action.part.slot
        if (due == "standard" and used in ("bonus", "at_will")) or (due in ("bonus", "either") and used == "at_will"):
            message = f"{action.label} takes a {due.replace('either', 'Standard or Bonus').title()} action, and is paid for with less."
            battle.docket.report(
                turn.post, Verdict.ERROR, "FG-26", message, [action.span], gain=Gain(turn.fighter.name)
            )


def check_uses(battle: Battle, turn: Turn) -> None:
    fighter, seen = turn.fighter, Counter[str]()
    for action in (action for action in turn.deeds if action.key):
        seen[action.key] += 1
        fighter.uses[action.key] += 1
        limit, counter = _limit(action, first_use=fighter.uses[action.key] == 1)
        history = fighter.counters.setdefault(action.key, [])
        if action.part.slot == "at_will" and seen[action.key] > 1 and not action.effect.repeatable:
            verdict, rule, message = (
                Verdict.ERROR,
                "FG-25",
                f"The At-Will action {action.name} is used twice in one turn.",
            )
        elif limit and fighter.uses[action.key] > limit:
            verdict, rule, message = (
                Verdict.QUESTION,
                "FG-30",
                f"This is use {fighter.uses[action.key]} of {action.name}, which allows {limit}.",
            )
        elif counter is not None and counter in history:
            verdict, rule, message = (
                Verdict.QUESTION,
                "FG-30",
                f"The counter of {action.name} shows {counter}, as it did at an earlier use.",
            )
        elif (
            limit
            and counter is None
            and not any(
                line.whole.claims("uses") or any(amount.out_of == limit for amount in line.whole.amounts)
                for line in turn.post.mechanics
            )
        ):
            verdict, rule, message = (
                Verdict.NOTE,
                "FG-18",
                f"{action.name} has a limit of {limit}, and no count of its uses was found.",
            )
        else:
            verdict = None
        history += [] if counter is None else [counter]
        if verdict:
            once = (fighter, action.key) if rule != "FG-25" else None
            battle.docket.report(
                turn.post,
                verdict,
                rule,
                message,
                [action.span],
                gain=None if verdict is Verdict.NOTE else Gain(fighter.name),
                once=once,
            )


def _limit(action: Action, *, first_use: bool) -> tuple[int | None, int | None]:
    """The ability's limit, and the count that this use shows, as in "2/3"."""
    claims = (claim for span in action.part.spans for claim in span.claims("number", "uses", "action"))
    ratio = next(
        (
            claim.amount
            for claim in claims
            if claim.amount.out_of
            and claim.amount.out_of <= 10
            and not claim.amount.signed
            and claim.kind != "action"
            and not {"using", "with", "via", "no"} & set(claim.clause.words)
        ),
        None,
    )
    if (
        ratio
        and first_use
        and not action.effect.limit
        and not any(span.find("TURNS", "STACKS") for span in action.part.spans)
    ):
        action.effect.limit = ratio.out_of
    return action.effect.limit, ratio.value if ratio and ratio.out_of == action.effect.limit else None


def check_stacks(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    for boon in (boon for boon in fighter.boons if boon.effect.most_stacks or boon.effect.stacks_a_turn):
        count = _stack_count(turn, boon)
        if count is None:
            continue
        shown, before = count.amount.value, fighter.stacks.get(boon.name, (0, 0))
        fighter.stacks[boon.name] = (shown, fighter.turns)
        most, rate = boon.effect.most_stacks, boon.effect.stacks_a_turn
        if most and shown > most:
            verdict, message = Verdict.ERROR, f"{shown} stacks are shown, and {boon.name} allows {most}."
        elif rate and shown > before[0] + rate * (fighter.turns - before[1]):
            verdict, message = (
                Verdict.QUESTION,
                f"The stacks go from {before[0]} to {shown}, and {boon.name} gives {rate} a turn.",
            )
        else:
            continue
        battle.docket.report(
            turn.post, verdict, "FG-19", message, [count], gain=Gain(fighter.name), once=(fighter, boon.name)
        )


def _stack_count(turn: Turn, boon: Boon) -> Claim | None:
    """As in "3 stacks", "Momentum x3" or "Charge [3]"."""
    names = {
        token.text
        for token in boon.span.line.tokens
        if token.type == "WORD" and boon.span.line.source.text[token.start].isupper()
    }
    for span in (line.whole for line in turn.post.lines if not line.whole.find("ROLL")):
        for claim in span.claims("stacks", "number", "uses") if not span.says("gain") else ():
            label = next(
                (token for token in claim.before if token.type not in ("COLON", "LP", "TIMES", "DASH", "EQUALS")), None
            )
            named = any(
                token.text in names or token.text in boon.span.line.whole.words and token.type == "USES"
                for token in (label, *claim.tokens)
                if token
            )
            if (claim.kind == "stacks" or named) and not claim.amount.signed and not claim.clause.says("most"):
                return claim
    return None


def check_first_turn(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    attacks = [action for action in turn.deeds if action.swings]
    if fighter.turns > 1 or fighter.may_have_had_turn or fighter.was_attacked or not attacks:
        return
    effects = (*fighter.passives(), *fighter.abilities.values(), *(action.effect for action in turn.deeds))
    by_item = all(any({"item", "trait"} & set(span.words) for span in action.part.spans) for action in attacks)
    if any(effect.first_turn for effect in effects) or by_item:
        return
    if (boon := turn.vague_about("actions")) and boon.since is None:
        battle.excuse(turn, boon, "an attack on the first turn", attacks[0].span)
        return
    turn.void = True
    message = (
        f"{fighter.name} attacks on their first turn, without having been attacked or naming an ability that allows it."
    )
    battle.docket.report(
        turn.post, Verdict.ERROR, "FG-12", message, [action.span for action in attacks], gain=Gain(fighter.name)
    )


def check_fleeing(battle: Battle, turn: Turn) -> None:
    fighter, post = turn.fighter, turn.post
    tries = [
        die for action in turn.deeds if action.technique == "flee" for die in action.dice if die.dice.roll.sides == 100
    ]
    last_turn = not any(
        later.post.account == post.post.account and later.post.rolls for later in battle.docket.posts[post.number :]
    )
    if not battle.life_or_death:
        fighter.life.left |= last_turn and any(action.technique == "flee" for action in turn.deeds)
    elif len(tries) > 1:
        message = f"{fighter.name} rolls {len(tries)} times to flee, and a turn allows one roll."
        battle.docket.report(
            post, Verdict.ERROR, "FG-77", message, [die.span for die in tries], gain=Gain(fighter.name)
        )
    elif tries and tries[0].natural is not None:
        total = tries[0].total or 0
        claims = [span for span in post.saying("escaped") if not span.clause.says("negation")]
        fighter.life.left = tries[0].natural == tables.ESCAPE_ROLL or (
            last_turn and (bool(claims) or total >= tables.ESCAPE_ROLL)
        )
        if fighter.life.left and total < tables.ESCAPE_ROLL:
            message = f"{fighter.name} seems to get away on a roll of {total}, and only {tables.ESCAPE_ROLL} succeeds."
            battle.docket.report(
                post, Verdict.ERROR, "FG-77", message, [tries[0].span, *claims[:1]], gain=Gain(fighter.name)
            )
        battle.bout.ledger.act(post, fighter.life, f"Tries to flee, and rolls {total}")
