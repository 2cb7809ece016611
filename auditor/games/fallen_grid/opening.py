"""Introductions: the stats that are frozen for the battle, disclosed abilities, and the Starting Roll."""

from auditor.games.fallen_grid import abilities, power
from auditor.games.fallen_grid.doubts import breach, doubt_about, query
from auditor.games.fallen_grid.post_kinds import may_be_quiet_turn
from auditor.games.fallen_grid.reading.dice import Die
from auditor.games.fallen_grid.reading.stats import STAT_NAMES, count_blocks
from auditor.games.fallen_grid.state import Battle, Combatant, Turn, sums_of
from auditor.replay.docket import Gain
from auditor.results import Fact, Verdict

_OWED = ("fighting", "energy", "reflexes", "resilience", "hp", "pool", "melee", "ranged", "defense", "damage_mod", "dr")


def introduce(battle: Battle, turn: Turn) -> None:
    fighter, layout = turn.fighter, turn.layout
    battle.docket.records[turn.post].opening = True
    if _brings_second_fighter(turn):
        battle.abandoned = f"{turn.post.post.author} seems to play two fighters, which cannot be followed."
        battle.docket.limit(f"{battle.abandoned} The battle was not checked from post {turn.post.number} on.")
        battle.docket.cannot_follow(turn.post, battle.abandoned)
        return
    fighter.may_have_had_turn |= may_be_quiet_turn(battle, turn)
    if turn.stats or turn.actions:
        fighter.introduced_in = fighter.introduced_in or turn.post
    _freeze_stats(battle, turn)
    abilities.grant_from_sheet(fighter)
    described = [span for span in layout.taken if span.says("ability_kind")]
    abilities.learn(battle, turn, [*layout.remarks, *layout.effects, *described])
    _check_sheet(battle, turn)
    _check_no_attack(battle, turn)
    for die in _starting_rolls(turn):
        _take_starting_roll(battle, turn, die)


def _starting_rolls(turn: Turn) -> list[Die]:
    return [die for action in turn.actions if not action.deals_damage for die in action.dice if die.is_aim]


def _brings_second_fighter(turn: Turn) -> bool:
    fighter = turn.fighter
    if count_blocks(turn.layout.stat_block) > 1:
        return True
    changed = [name for name, stated in turn.stats.items() if fighter.opening.get(name, stated.value) != stated.value]
    return len(changed) > 1 and fighter.initiative is not None and bool(_starting_rolls(turn))


def _freeze_stats(battle: Battle, turn: Turn) -> None:
    fighter, stats = turn.fighter, turn.stats
    for name, stated in stats.items():
        if label := STAT_NAMES.get(name):
            fighter.opening[name] = fighter.baseline[name] = fighter.shown[name] = stated.value
            fighter.wordings[name] = [stated.span.words]
            battle.docket.read(turn.post, label, stated.span)
            fact = Fact(f"opening {label}", str(stated.value), "FG-08", stated.span.excerpt, more_is_better=True)
            battle.docket.lock(turn.post, fact)
    fighter.maxima |= turn.maxima
    power.adopt(fighter, stats)
    if fighter.power:
        fighter.opening["base_bp"] = fighter.power.base
    if "hp" in stats:
        fighter.life.start = None
        fighter.life.begin(stats["hp"].value)
        fighter.possible_hp = [(stats["hp"].value, fighter.shown.get("temp", 0))]
    if "pool" in stats:
        fighter.possible_pool = [stats["pool"].value]


def _check_sheet(battle: Battle, turn: Turn) -> None:
    fighter, stats, sheet = turn.fighter, turn.stats, turn.fighter.character.sheet
    if sheet is None:
        battle.docket.limit("Opening stats and abilities are as the players declare them: no sheet was supplied.")
        return
    above = {name: stats[name] for name, value in sheet.stats.items() if name in stats and stats[name].value > value}
    if above:
        listing = ", ".join(f"{STAT_NAMES[name]} {one.value} for {sheet.stats[name]}" for name, one in above.items())
        rule = "FG-58" if above.keys() <= {"bp", "base_bp"} else "FG-04"
        query(
            battle, turn, rule, f"The introduction is above the sheet: {listing}.", [one.span for one in above.values()]
        )
    fighter.baseline = sheet.stats | fighter.baseline


def _check_no_attack(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    attacks = [action.span for action in turn.actions if action.deals_damage]
    if not attacks:
        return
    doubt = doubt_about(turn, "actions")
    if any(effect.first_turn for effect in fighter.in_force):
        doubt = "An ability that the post describes may allow it."
    elif not turn.stats or battle.turns.taken:
        doubt = "It may be a turn, and the introduction may not have been recognised."
    breach(battle, turn, "FG-01", f"{fighter.name} attacks in the introduction.", attacks[:1], doubt)
    for other in battle.fighters:
        if other is not fighter:
            other.afflicted = other.was_attacked = True


def _take_starting_roll(battle: Battle, turn: Turn, die: Die) -> None:
    fighter = turn.fighter
    battle.docket.read(turn.post, "Starting Roll", die.span)
    others = [other.initiative for other in battle.joined if other is not fighter]
    again = fighter.initiative is not None
    tied = again and (fighter.initiative in others or turn.post.says("tie", in_story=True))
    if again and not tied:
        query(battle, turn, "FG-06", f"{fighter.name} makes a second Starting Roll.", [die.span])
    else:
        _check_starting_roll(battle, turn, die)
    if die.total is None or die.natural is None or tied:
        fighter.initiative = None
    elif die.total == die.natural:
        fighter.initiative = die.total + sum(effect.starting_bonus for effect in fighter.in_force)
    else:
        fighter.initiative = die.total


def _check_starting_roll(battle: Battle, turn: Turn, die: Die) -> None:
    fighter, docket = turn.fighter, battle.docket
    bonus = 0 if die.total is None or die.natural is None else die.total - die.natural
    disclosed = bonus in sums_of(effect.starting_bonus for effect in fighter.in_force) or bonus in turn.post.numbers
    may_be_given = die.span.sentence.says("ability_kind") or doubt_about(turn, "actions")
    if bonus > 0 and not disclosed and not may_be_given:
        message = f"{fighter.name} adds {bonus} to the Starting Roll, and discloses nothing that gives it."
        gain = Gain(fighter.name, f"{bonus} on the Starting Roll")
        docket.report(turn.post, Verdict.ERROR, "FG-05", message, [die.span], gain=gain)
    elif not die.dice.forum and not docket.thread.transcript and battle.survey.has_forum_rolls:
        query(battle, turn, "FG-33", "The Starting Roll is typed, with no roll by the forum.", [die.span])


def note_omissions(battle: Battle, fighter: Combatant) -> None:
    missing = [STAT_NAMES[name] for name in _OWED if name not in fighter.opening]
    if missing and fighter.introduced_in:
        message = f"These were not found in {fighter.name}'s introduction: {', '.join(missing)}."
        battle.docket.report(fighter.introduced_in, Verdict.NOTE, "FG-03", message)
