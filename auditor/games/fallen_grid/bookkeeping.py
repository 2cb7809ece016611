"""A turn's stat block: that it is complete, and that no stat has grown without a cause."""

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.boosts import boost, edge_between
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.games.fallen_grid.stats import STAT_NAMES
from auditor.replay.bout import Figure, Ruling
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


def check_stats(battle: Battle, turn: Turn, maxima: dict[str, int]) -> None:
    fighter = turn.fighter
    for stat, (kind, topic) in _FROZEN.items():
        given = turn.stats.get(stat)
        if given is None:
            continue
        fighter.baseline.setdefault(stat, given.value)
        if given.value > fighter.baseline[stat]:
            ruling = battle.bout.weigh(
                turn.post, STAT_NAMES[stat], lambda ask, stat=stat, kind=kind: _raised(ask, turn, stat, kind), [given]
            )  # type: ignore[misc]
            if not ruling.agrees:
                _judge(battle, turn, ruling, stat, topic)
        elif given.value < fighter.baseline[stat] and battle.life_or_death and turn.post.says("holding_back"):
            message = f"{fighter.name} holds back {STAT_NAMES[stat]} in a Life or Death battle."
            battle.docket.report(turn.post, Verdict.QUESTION, "FG-68", message, [given.span], once=fighter)
    for name, most in maxima.items():
        known = fighter.maxima.setdefault(name, most)
        if most < known and turn.post.says("holding_back") and not fighter.afflicted:
            message = f"{fighter.name} holds back total {STAT_NAMES[name]}, from {known} to {most}."
            battle.docket.report(turn.post, Verdict.ERROR, "FG-69", message, [turn.stats[name].span], once=fighter)
            turn.stats.pop(name)
            fighter.possible_hp, fighter.possible_pool = (
                ([], fighter.possible_pool) if name == "hp" else (fighter.possible_hp, [])
            )
        fighter.maxima[name] = most


def _raised(ask: Ask, turn: Turn, stat: str, kind: str) -> Figure:
    fighter = turn.fighter
    working = Sum().plus(fighter.baseline[stat], f"opening {STAT_NAMES[stat]}", Origin.DECLARED)
    working = working.plus(boost(ask, turn, kind), "abilities", Origin.DECLARED)
    if kind == "defense":
        becomes = [action.effect.defense_becomes for action in turn.deeds if action.effect.defense_becomes]
        return Figure(
            working.plus(
                ask.doubt("as declared", (working.total, *becomes)) - working.total, "abilities", Origin.DECLARED
            )
        )
    if not turn.fighter_foes or not ask.maybe("shown with Edge"):
        return Figure(working)
    edge = edge_between(
        ask, ask.doubt("own BP", (fighter.power, turn.power_before)), ask.doubt("foe", turn.fighter_foes).power
    )
    for other in tables.EDGES[edge.level + 1 :]:
        if ask.slip(other.rule, f"Edge {other.level} seems to be included, which their BP does not give."):
            edge = other
    return Figure(working.plus(getattr(edge, kind), f"Edge {edge.level}", Origin.RULE))


def _judge(battle: Battle, turn: Turn, ruling: Ruling[Figure], stat: str, topic: str) -> None:
    fighter = turn.fighter
    changed_now = (
        boon for boon in fighter.boons if boon.since == fighter.turns and (boon.effect.transforms or boon.effect.vague)
    )
    if boon := turn.vague_about(topic) or next(changed_now, None):
        battle.excuse(
            turn, boon, f"{ruling.excess:+} {STAT_NAMES[stat]}", ruling.stated.span if ruling.stated else None
        )
    elif not battle.docket.has_finding(turn.post):
        # An ability that was read may still do more than was understood.
        plain = all(boon.effect.bp_factor or boon.effect.turns == 0 or boon.effect.temp for boon in fighter.boons)
        verdict = Verdict.ERROR if plain and stat in fighter.opening else Verdict.QUESTION
        gain = Gain(fighter.name, f"{ruling.excess} {STAT_NAMES[stat]}")
        battle.bout.fault(turn.post, ruling, "FG-07", STAT_NAMES[stat], gain, verdict, once=fighter)
    fighter.baseline[stat] += ruling.excess


def note_omissions(battle: Battle, turn: Turn) -> None:
    """One note for each fighter and rule: what the post owes the opponent and does not seem to show."""
    fighter, post, report = turn.fighter, turn.post, battle.docket.report
    if fighter.life.down:
        return
    if missing := [STAT_NAMES[name] for name in _OWED if name not in turn.stats]:
        report(post, Verdict.NOTE, "FG-14", f"These were not found in the post: {', '.join(missing)}.", once=fighter)
    elif (
        fighter.power
        and fighter.power.base != fighter.power.current
        and not {"base_bp", "other_bp"} & turn.stats.keys()
    ):
        report(post, Verdict.NOTE, "FG-21", "Base BP was not found beside Current BP.", once=fighter)
    if (
        turn.lost
        and turn.lost not in post.numbers
        and not turn.layout.taken
        and not any(span.amounts for span in turn.layout.remarks)
    ):
        report(
            post,
            Verdict.NOTE,
            "FG-15",
            f"{fighter.name} lost {turn.lost} HP, and no account of it was found.",
            once=fighter,
        )
    slots = {action.part.slot for action in turn.actions}
    words = {
        token.meaning.removesuffix("_action") for line in post.lines for token in line.tokens if token.type == "SLOT"
    }
    if turn.deeds and len(turn.deeds) < tables.ALL_ACTIONS and "bonus" not in slots | words:
        report(post, Verdict.NOTE, "FG-20", "The Bonus action is not accounted for.", once=fighter)
