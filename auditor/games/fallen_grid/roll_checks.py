"""The modifier on each accuracy and damage roll as posted, against the one that is due."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from auditor.games.fallen_grid import doubts, tables
from auditor.games.fallen_grid.modifiers import SKILLS, accuracy_due, attack_edge, damage_due
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.dice import Die, Swing
from auditor.games.fallen_grid.reading.words import announces, brackets_after, figures, means
from auditor.games.fallen_grid.state import Attack, Battle, Combatant, Turn
from auditor.reading.claims import Span
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_RULES = {"accuracy": "FG-42", "damage": "FG-47"}
_STATS = {"accuracy": ("melee", "ranged"), "damage": ("damage_mod",)}
_EDGE_RULES = {"FG-62", *(edge.rule for edge in tables.EDGES)}
_TIME_TO_WRITE = timedelta(hours=1)
_LIKELY_TOTALS = 4  # how many of a roll's other fair totals the target may use


@dataclass(slots=True)
class _Roll:
    """The accuracy or the damage of one attack."""

    what: str
    action: Action
    attack: Attack
    dice: Sequence[Die]
    work_out: Callable[[Ask, list[Combatant]], Figure]  # its modifier, with the Edge over these foes
    stats_known: list[bool]  # for each stat that the modifier may start from
    edge_left_out: int = 0

    def modifier(self, ask: Ask) -> Figure:
        return self.work_out(ask, [] if self.edge_left_out else self.attack.targets)

    @property
    def natural(self) -> int:
        return sum(die.natural or 0 for die in self.dice)

    @property
    def span(self) -> Span:
        return self.dice[0].note or self.dice[0].span

    @property
    def is_scattered(self) -> bool:
        """Its dice are on several lines, so one may replace another or be for something else."""
        return len({die.span.line for die in self.dice}) > 1

    def with_rest(self, first: int | None) -> int:
        return (first or 0) + sum(die.total or 0 for die in self.dice[1:])


def check_accuracy(battle: Battle, turn: Turn, action: Action, swing: Swing, attack: Attack) -> None:
    if swing.accuracy.natural is None:
        return
    baseline, targets = turn.fighter.baseline, attack.targets
    reaches = [action.effect.range] if action.effect.range else list(SKILLS)
    known = [reach in baseline or SKILLS[reach] in baseline for reach in reaches]
    roll = _Roll("accuracy", action, attack, [swing.accuracy], partial(accuracy_due, turn, action), known)
    attack.totals, attack.right_total = _check(battle, turn, roll)
    attack.edge_accuracy = battle.bout.likeliest(lambda ask: attack_edge(ask, turn, targets)).accuracy


def check_damage(battle: Battle, turn: Turn, action: Action, swing: Swing, attack: Attack) -> None:
    if all(die.natural is not None for die in swing.damage):
        known = ["damage_mod" in turn.fighter.baseline]
        roll = _Roll("damage", action, attack, swing.damage, partial(damage_due, turn, action), known)
        attack.damages, attack.right_damage = _check(battle, turn, roll)


def _check(battle: Battle, turn: Turn, roll: _Roll) -> tuple[tuple[int, ...], int | None]:
    """Returns the totals that the target may use, and the right one if the posted one is wrong."""
    posted, wrong_by = _posted(battle, roll), sum(die.wrong_by for die in roll.dice)
    sure = any(roll.stats_known) and len(posted) == 1
    stated = [Stated(total - roll.natural - wrong_by, roll.span, sure) for total in posted]
    if sure and (edge := _edge_left_out(battle, turn, roll, stated[0].value)):
        roll = replace(roll, edge_left_out=edge)
    ruling = battle.bout.weigh(turn.post, f"{roll.what} modifier", roll.modifier, stated)
    if ruling.stated is None:
        reason = f"The {roll.what} modifier was not checked: the stat behind it, or the note on it, is not clear."
        battle.docket.skip(turn.post, reason, roll.span)
    _enter(battle, turn, roll, ruling, posted[0])
    totals = [*posted, posted[0] - wrong_by, posted[0] + roll.edge_left_out]
    if roll.dice[0].note and _may_have_missed_note(battle, turn):
        totals.append(roll.with_rest(roll.dice[0].rolled))
    if roll.is_scattered and _has_spare_dice(turn, roll):
        totals += [die.total or 0 for die in roll.dice]
    right = posted[0] - wrong_by if wrong_by else None
    if not ruling.agrees:
        others, due = _judge(battle, turn, roll, ruling)
        totals += [roll.natural + modifier for modifier in others]
        right = right if due is None else roll.natural + due
    return tuple(dict.fromkeys(totals)), right


def _edge_left_out(battle: Battle, turn: Turn, roll: _Roll, modifier: int) -> int:
    """The Edge that is all that a modifier lacks. The target may add it, and leaving it out settles no reading."""
    likeliest = battle.bout.likeliest
    edge: int = getattr(likeliest(lambda ask: attack_edge(ask, turn, roll.attack.targets)), roll.what)
    if not edge or edge != likeliest(roll.modifier).working.total - modifier:
        return 0
    legal = (one.value.working.total for one in doubts.legal_outcomes(battle, roll.modifier))
    if not turn.speaks_of_edge and modifier not in legal:
        if announces(turn.post, "holding_back"):
            return 0
        message = f"The {roll.what} modifier is given as {modifier}, and could be {modifier + edge} with Edge."
        battle.docket.report(turn.post, Verdict.NOTE, _RULES[roll.what], message, [roll.span], once=turn.fighter)
    return edge


def _has_spare_dice(turn: Turn, roll: _Roll) -> bool:
    declared = any(effect.extra_dice for effect in turn.effects_on(roll.action))
    return not declared and any(die.dice.roll.dice == roll.action.effect.dice for die in roll.dice)


def _posted(battle: Battle, roll: _Roll) -> list[int]:
    """The totals that the post may mean, less a critical's bonus that the attacker wrote in."""
    posted = [roll.with_rest(total) for total in roll.dice[0].noted or (roll.dice[0].total,)]
    if roll.what == "damage" and (roll.attack.natural or 0) >= tables.CRITICAL_FROM:
        fair = {roll.natural + one.value.working.total for one in doubts.legal_outcomes(battle, roll.modifier)}
        if posted[0] not in fair and posted[0] - tables.CRITICAL_DAMAGE in fair:
            return [total - tables.CRITICAL_DAMAGE for total in posted]
    return posted


def _may_have_missed_note(battle: Battle, turn: Turn) -> bool:
    """Whether an EDIT note may have been added after the target began to reply."""
    edited = turn.post.post.edited_at
    if edited is None:
        return battle.docket.thread.transcript
    replied = next((post.post.posted_at for post in battle.docket.after(turn.post, 1)), None)
    return replied is None or replied - edited < _TIME_TO_WRITE


def _enter(battle: Battle, turn: Turn, roll: _Roll, ruling: Ruling[Figure], total: int) -> None:
    working = Sum()
    for die in roll.dice:
        working = working.plus(die.natural or 0, die.dice.roll.dice, die.origin)
    for term in ruling.value.working.terms if ruling.stated and ruling.agrees else ():
        working = working.plus(term.amount, term.label, term.origin)
    working = working.plus(total - working.total, "modifier as posted", Origin.DECLARED)
    targets = " or ".join(target.name for target in roll.attack.targets)
    result = "to hit" if roll.what == "accuracy" else "damage"
    summary = f"{roll.action.name or 'An attack'} at {targets}: {total} {result}"
    battle.bout.ledger.act(turn.post, turn.fighter.life, summary, working)


def _judge(battle: Battle, turn: Turn, roll: _Roll, ruling: Ruling[Figure]) -> tuple[list[int], int | None]:
    """Returns other modifiers that the target may use, and the right one if this one is at fault."""
    outcomes = doubts.legal_outcomes(battle, roll.modifier)
    fair = list(dict.fromkeys(outcome.value.working.total for outcome in outcomes))
    if ruling.played < fair[0]:
        _note_shortfall(battle, turn, roll, ruling)
        return fair[:_LIKELY_TOTALS], None  # the target may add what the roll left out
    boon = doubts.excusing(turn, roll.what)
    if name := boon.name if boon else _spent_ability(turn, roll.what, ruling.excess):
        doubts.excuse(battle, turn, name, f"{ruling.excess:+} {roll.what}", roll.span)
        return [], None
    lower = [outcome for outcome in outcomes if outcome.value.working.total < ruling.played]
    ruling = doubts.nearest(battle, turn, ruling, lower or outcomes)
    if not battle.docket.has_finding(turn.post):
        fighter, what = turn.fighter, f"the {roll.what} modifier"
        about_edge = ruling.slip is not None and ruling.slip.rule in _EDGE_RULES
        habit = (fighter, "Edge") if about_edge else (fighter, roll.what, ruling.excess)
        gain, doubt = Gain(fighter.name, f"{ruling.excess} {roll.what}"), _doubt(turn, roll, ruling, max(fair))
        doubts.fault(battle, turn, ruling, _RULES[roll.what], what, gain, Verdict.ERROR, doubt, habit)
    return [ruling.expected], ruling.expected


def _claimed_by_another_action(turn: Turn, bonus: int) -> bool:
    """As in "At-will: cash in all 3 for +6"."""
    spans = (span for action in turn.actions if not action.swings for span in action.spans)
    return any(amount.signed and amount.value == bonus for span in spans for amount in span.amounts)


def _spent_ability(turn: Turn, what: str, bonus: int) -> str | None:
    """A described ability that the post names, and whose stacks may come to the bonus that an action claims."""
    if not _claimed_by_another_action(turn, bonus) or not any(line.whole.find("STACKS") for line in turn.post.lines):
        return None
    for key, effect in turn.fighter.abilities.items():
        if (each := effect.boosts.get(what)) and bonus % each == 0 and doubts.is_named(turn, key):
            return key.title()
    return None


def _doubt(turn: Turn, roll: _Roll, ruling: Ruling[Figure], most: int) -> str | None:
    action, effect = roll.action, roll.action.effect
    if not all(roll.stats_known):
        return "One of the fighter's accuracies was not found, and may be the one used."
    if any(die.guessed for die in roll.dice):
        return "The roll's number could not be read."
    if roll.is_scattered:
        return "Several rolls were taken for its damage, and one may replace another."
    if ruling.played < most and not ruling.slip:
        return "Which abilities applied decides whom it favours."
    undescribed = not (action.technique or effect.listed or effect.dice) and action.name is not None
    claims_edge = ruling.slip is not None and turn.speaks_of_edge
    if (undescribed and not claims_edge) or roll.what in effect.vague:
        return f"{action.label} is not described, and may have a bonus of its own."
    if _claimed_by_another_action(turn, ruling.excess):
        return "Another of the turn's actions speaks of a bonus of that size."
    additions = (span for span in turn.workings if span.says("adding") and not span.line.whole.find("EDGE"))
    if any(means(span, roll.what) and ruling.excess in figures(span) for span in additions):
        return "The post speaks of a bonus of that size, whose source was not found."
    shown = [brackets_after(turn.stats[stat].span) for stat in _STATS[roll.what] if stat in turn.stats]
    if doubt := doubts.credit_for(ruling.played, shown):
        return doubt
    spans = [*action.spans, *turn.workings]
    return doubts.doubt_about(turn, roll.what) or doubts.credit_for(ruling.excess, spans, signed=True)


def _note_shortfall(battle: Battle, turn: Turn, roll: _Roll, ruling: Ruling[Figure]) -> None:
    """A modifier below what is due harms only its owner. A spar allows it, and the target may have added the rest."""
    battle.docket.verified(turn.post)
    may_hold_back = not battle.life_or_death and announces(turn.post, "holding_back")
    if ruling.played == 0 or turn.fighter.afflicted or may_hold_back:
        return
    verdict, rule = (Verdict.QUESTION, "FG-68") if battle.life_or_death else (Verdict.NOTE, _RULES[roll.what])
    message = f"The {roll.what} modifier is given as {ruling.played}, and could be {ruling.expected}."
    battle.docket.report(
        turn.post, verdict, rule, message, [roll.span], working=ruling.value.working, once=turn.fighter
    )
