"""A turn's stat block: that it is complete, and that no stat has grown without a cause."""

from functools import partial

from auditor.games.fallen_grid import doubts, tables
from auditor.games.fallen_grid.boosts import boost, edge_over, higher_edges
from auditor.games.fallen_grid.reading.restated import given_again
from auditor.games.fallen_grid.reading.slots import slot_of
from auditor.games.fallen_grid.reading.stats import STAT_NAMES
from auditor.games.fallen_grid.reading.words import announces, brackets_after, figures
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import Span
from auditor.reading.other_times import is_under_a_strange_heading
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_OWED = ("bp", "hp", "temp", "pool", "melee", "ranged", "defense", "damage_mod", "cost_mod", "dr")
# Each stat that must not grow: the boost that may raise it, and the topic under which an unknown ability may.
_FROZEN = {
    "melee": ("accuracy", "accuracy"),
    "ranged": ("accuracy", "accuracy"),
    "damage_mod": ("damage", "damage"),
    "defense": ("defense", "hp"),
    "dr": ("dr", "hp"),
}


def check_stats(battle: Battle, turn: Turn) -> None:
    for stat in _FROZEN:
        if given := turn.stats.get(stat):
            _check_frozen(battle, turn, stat, given)
    for stat, most in turn.maxima.items():
        _check_maximum(battle, turn, stat, most)


def _check_frozen(battle: Battle, turn: Turn, stat: str, given: Stated) -> None:
    fighter = turn.fighter
    baseline = fighter.baseline.setdefault(stat, given.value)
    if given.value == baseline:
        fighter.wordings.setdefault(stat, []).append(given.span.words)
    elif any(one.value == baseline for one in given_again(given, turn.layout.stat_block, fighter.name)):
        return  # the other figure is the opponent's, or is the stat while an ability lasts
    elif given.value > baseline:
        ruling = battle.bout.weigh(turn.post, STAT_NAMES[stat], partial(_raised, turn=turn, stat=stat), [given])
        if not ruling.agrees:
            _judge(battle, turn, ruling, stat, given)
            fighter.baseline[stat] += ruling.excess
    elif battle.life_or_death and announces(turn.post, "holding_back"):
        message = f"{fighter.name} holds back {STAT_NAMES[stat]} in a Life or Death battle."
        battle.docket.report(turn.post, Verdict.QUESTION, "FG-68", message, [given.span], once=fighter)


def _check_maximum(battle: Battle, turn: Turn, stat: str, most: int) -> None:
    fighter = turn.fighter
    known, fighter.maxima[stat] = fighter.maxima.get(stat, most), most
    if most >= known or fighter.afflicted or not announces(turn.post, "holding_back"):
        return
    message = f"{fighter.name} holds back total {STAT_NAMES[stat]}, from {known} to {most}."
    battle.docket.report(turn.post, Verdict.ERROR, "FG-69", message, [turn.stats[stat].span], once=fighter)
    (fighter.possible_hp if stat == "hp" else fighter.possible_pool).clear()


def _raised(ask: Ask, turn: Turn, stat: str) -> Figure:
    fighter, (kind, _) = turn.fighter, _FROZEN[stat]
    working = Sum().plus(fighter.baseline[stat], f"opening {STAT_NAMES[stat]}", Origin.DECLARED)
    working = working.plus(boost(ask, turn, kind), "abilities", Origin.DECLARED)
    if kind == "defense":
        becomes = [effect.defense_becomes for effect in fighter.in_force if effect.defense_becomes]
        declared = ask.doubt("as declared", (working.total, *becomes))
        return Figure(working.plus(declared - working.total, "abilities", Origin.DECLARED))
    if not turn.foes or not ask.maybe("shown with Edge"):
        return Figure(working)
    edge = edge_over(ask, turn, ask.doubt("foe", turn.foes))
    for other in higher_edges(turn, edge):
        if ask.slip(other.rule, f"{other.title} seems to be included, which their BP does not give."):
            edge = other
    return Figure(working.plus(getattr(edge, kind), edge.title, Origin.RULE))


def _judge(battle: Battle, turn: Turn, ruling: Ruling[Figure], stat: str, given: Stated) -> None:
    fighter, label, (_, topic) = turn.fighter, STAT_NAMES[stat], _FROZEN[stat]
    changing = (boon for boon in fighter.fresh_boons if boon.effect.transforms or boon.effect.vague)
    if (cited := _cites(turn, "spar_allowance", given.value)) and not cited.says("ability_kind"):
        message = f"{fighter.name} raises {label} to {given.value}, and a spar only allows it to be lowered."
        gain = Gain(fighter.name, f"{ruling.excess} {label}")
        battle.docket.report(turn.post, Verdict.QUESTION, "FG-68", message, [cited, given.span], gain=gain)
    elif boon := doubts.excusing(turn, topic) or next(changing, None):
        doubts.excuse(battle, turn, boon.name, f"{ruling.excess:+} {label}", given.span)
    elif not battle.docket.has_finding(turn.post):
        gain, doubt = Gain(fighter.name, f"{ruling.excess} {label}"), _doubt(turn, stat, given, ruling.excess)
        doubts.fault(battle, turn, ruling, "FG-07", label, gain, Verdict.ERROR, doubt, fighter)


def _cites(turn: Turn, cue: str, figure: int) -> Span | None:
    """A sentence that gives this reason for this figure."""
    said = (span for span in turn.post.saying(cue, in_story=True) if not span.clause.says("negation"))
    return next((span.sentence for span in said if figure in figures(span.sentence)), None)


def _doubt(turn: Turn, stat: str, given: Stated, excess: int) -> str | None:
    fighter = turn.fighter
    if given.span.words not in fighter.wordings.get(stat, ()):
        return "The introduction is laid out differently, and one of the two may have been misread."
    if is_under_a_strange_heading(given.span, fighter.introduced_in):
        return "The heading of its row may be of some other time."
    # A player who puts the rise down to training elsewhere does not owe it to an ability.
    for boon in () if _cites(turn, "growth", given.value) else fighter.boons:
        if not (boon.effect.bp_factor or boon.effect.turns == 0 or boon.effect.temp):
            return f"{boon.name} may do more than was understood."
    spans = [given.span.clause, brackets_after(given.span), *turn.asides]
    return doubts.doubt_about(turn, _FROZEN[stat][1]) or doubts.credit_for(excess, spans)


def note_omissions(battle: Battle, turn: Turn) -> None:
    """One note for each fighter and rule: what the post owes the opponent and does not seem to show."""
    fighter, post = turn.fighter, turn.post

    def note(rule: str, message: str) -> None:
        battle.docket.report(post, Verdict.NOTE, rule, message, once=fighter)

    if missing := [STAT_NAMES[name] for name in _OWED if name not in turn.stats]:
        note("FG-14", f"These were not found in the post: {', '.join(missing)}.")
    differs = fighter.power is not None and fighter.power.base != fighter.power.current
    if differs and "bp" in turn.stats and turn.stats.keys().isdisjoint({"base_bp", "other_bp"}):
        note("FG-21", "Base BP was not found beside Current BP.")
    accounted = turn.layout.taken or any(span.amounts for span in turn.layout.remarks)
    if turn.lost and not accounted and all(turn.lost not in figures(line.whole) for line in post.lines):
        note("FG-15", f"{fighter.name} lost {turn.lost} HP, and no account of it was found.")
    slots = {action.part.slot for action in turn.actions}
    named = (slot_of(token) for line in post.lines for token in line.tokens if token.type == "SLOT")
    if 0 < len(turn.deeds) < tables.ALL_ACTIONS and "bonus" not in slots and "bonus" not in named:
        note("FG-20", "The Bonus action is not accounted for.")
