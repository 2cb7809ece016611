"""A fighter's attacks, and what they leave for each target to answer."""

from auditor.games.fallen_grid import dice_checks, roll_checks, tables
from auditor.games.fallen_grid.doubts import breach, doubt_about
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.dice import Swing
from auditor.games.fallen_grid.reading.words import affirmed, announces, figures, plain_talk
from auditor.games.fallen_grid.state import Attack, Battle, Combatant, Turn
from auditor.reading.claims import Span


def make_attacks(battle: Battle, turn: Turn) -> None:
    for action in turn.deeds:
        dice_checks.check_genuine(battle, turn, action)
        named = turn.named_foes(action)
        for place, swing in enumerate(action.swings):
            if len(named) == len(action.swings):
                _launch(battle, turn, action, swing, [named[place]])
            elif len(named) > 1 and len(action.swings) == 1:
                # One roll at several names may be for all of them, or for one.
                for target in named:
                    _launch(battle, turn, action, swing, [target]).optional = True
            elif turn.foes:
                _launch(battle, turn, action, swing, list(named or turn.foes))
        if _does_other_harm(action, named):
            for target in named or turn.foes:
                target.afflicted = True
                target.was_attacked |= bool(named)


def _does_other_harm(action: Action, named: list[Combatant]) -> bool:
    if action.effect.harmful or action.swings:
        return action.effect.harmful
    rolls_something = (
        bool(action.dice or action.effect.dice) and action.technique is None and not action.effect.protects
    )
    return action.technique == "strike" or rolls_something or (bool(named) and not action.part.reactive)


def _launch(battle: Battle, turn: Turn, action: Action, swing: Swing, targets: list[Combatant]) -> Attack:
    fighter, dice = turn.fighter, (swing.accuracy, *swing.damage)
    attack = Attack(fighter, action.name or "attack", targets, swing.accuracy.natural, void=turn.void)
    attack.dying = turn.post is fighter.fell_in
    attack.optional = turn.out_of_order or (fighter.life.out and turn.void)
    attack.unclear = action.effect.unclear or any(die.guessed for die in dice)
    attack.bashing = action.effect.bashing or (None if any(one.bashing for one in fighter.in_force) else False)
    attack.extras = turn.extras
    attack.on_miss = _on_miss(battle, turn, action, swing, targets)
    if called := _called_critical(turn, action, swing):
        attack.called_critical = (turn.post, called)
    dice_checks.note_unread(battle, turn, action, dice)
    roll_checks.check_accuracy(battle, turn, action, swing, attack)
    if swing.damage:
        roll_checks.check_damage(battle, turn, action, swing, attack)
        attack.void |= not dice_checks.check_damage_dice(battle, turn, action, swing)
    for target in targets:
        target.pending.append(attack)
        target.was_attacked = True
    if len(targets) == 1:
        battle.bout.sides.oppose(fighter.life, targets[0].life)
    return attack


def _on_miss(battle: Battle, turn: Turn, action: Action, swing: Swing, targets: list[Combatant]) -> int:
    """The share of its damage that the attack deals on a miss, which is none while accuracy is held back."""
    fighter, aim = turn.fighter, swing.accuracy
    share = max(effect.on_miss for effect in turn.effects_on(action))
    if not share or aim.total is None or aim.natural is None:
        return share
    lowest = min((fighter.baseline[stat] for stat in ("melee", "ranged") if stat in fighter.baseline), default=0)
    lowered = fighter.holds_back("melee") or fighter.holds_back("ranged")
    announced = announces(turn.post, "holding_back")
    if not lowered and not (announced and aim.total - aim.natural < lowest):
        return share
    if fighter.afflicted and not announced:
        return share  # an opponent lowered it
    remarks = (*plain_talk(turn.post), *(line.whole for line in turn.post.lines if _deals_by_rushing(line.whole)))
    spans = [*action.spans, *(span for span in remarks if _claims_damage(span))]
    claims = [span for span in spans if affirmed(span, "rushing")]
    misses = all(aim.total < target.shown.get("defense", 0) for target in targets)
    if claims and misses and not battle.docket.has_finding(turn.post):
        message = f"{fighter.name} claims Rushing on a miss while holding back accuracy."
        breach(battle, turn, "FG-71", message, claims[:1], None)
    for target in targets if claims else ():
        target.afflicted = True
    return 0


def _deals_by_rushing(whole: Span) -> bool:
    """As in "but Rushing deals you 3", which is no story however long its line."""
    for token in affirmed(whole, "rushing"):
        here = whole.line.span_of(token)
        deals = whole.line.is_cue(here.token_after, "deal_verb")
        if deals and any(one.amount for one in here.after[1:4]) and not here.sentence.says("supposing"):
            return True
    return False


def _claims_damage(span: Span) -> bool:
    return not span.says("possession") and any(not amount.percent for amount in span.amounts) and not span.find("ROLL")


def _called_critical(turn: Turn, action: Action, swing: Swing) -> Span | None:
    """Where its maker calls it a critical hit, though neither the die nor any ability makes it one."""
    natural = swing.accuracy.natural
    if natural is None or natural >= tables.CRITICAL_FROM or len(action.swings) > 1:
        return None
    # A remark elsewhere in the post is about this attack if it repeats the total.
    remarks = (span.sentence for span in turn.post.saying("called_critical", in_story=True))
    spans = [*action.spans, *(span for span in remarks if _repeats_high_total(span, swing))]
    called = next((span for span in spans if span.says("called_critical") and not span.says("negation")), None)
    return None if called is None or doubt_about(turn, "damage") else called


def _repeats_high_total(span: Span, swing: Swing) -> bool:
    total = swing.accuracy.total or 0
    return total >= tables.CRITICAL_FROM and total in figures(span) and not span.find("ROLL")
