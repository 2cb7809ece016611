"""What an attack's dice are worth: the weapon, the three attacking abilities, a lusus, and a new round attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.enemy import Row
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import UNSAID, Fight, Troll, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum


@dataclass(frozen=True)
class Strike:
    working: Sum
    hits: tuple[int, ...]  # the damage of each blow that lands
    rule: str
    ability: Ability | None = None
    die_and_tier: tuple[int, int] = (0, 0)  # of offensive A


def strike(ask: Ask, fight: Fight, turn: Turn, targets: Sequence[Troll]) -> Strike:
    """An attack that rolls its own accuracy, or needs none."""
    if turn.dice == "1d4":
        return Strike(Sum().plus(turn.faces[0], "lusus's die", Origin.DICE), turn.faces, "HS-34")
    if turn.dice == "1d6":
        return _offensive_a(ask, turn)
    if turn.dice == "4d6":
        return _agility_b(ask, turn, [_accuracy_needed(ask, targets, blow)[0] for blow in range(2)])
    needed, guard_rule = _accuracy_needed(ask, targets)
    accuracy, die = turn.faces
    ability = doubling_ability(ask, turn)
    if accuracy < needed:
        why = f"An accuracy roll of {accuracy} misses: it needed {needed}."
        if not ask.slip(guard_rule if accuracy >= tables.HITS_ON else "HS-28", why):
            missed = Sum().plus(0, f"accuracy {accuracy} misses, needing {needed}", Origin.DICE)
            return Strike(missed, (), guard_rule if accuracy >= tables.HITS_ON else "HS-30", ability)
    elif ask.slip("HS-28", f"An accuracy roll of {accuracy} hits: it needed {needed}."):
        return Strike(Sum(), (), "HS-28", ability)
    working = _damage(ask, fight, turn, _misread(ask, accuracy, die), "Offensive B" if ability else None)
    return Strike(working, (working.total,), "HS-61" if ability else "HS-29", ability)


def doubling_ability(ask: Ask, turn: Turn) -> Ability | None:
    """Offensive B rolls the same dice as a weapon, so only the words and the damage tell them apart."""
    owned = turn.abilities(Kind.OFFENSIVE_B)
    if owned and turn.strength(owned[0]) is Strength.USED:
        return owned[0]
    named = [ability for ability in owned if turn.strength(ability) is Strength.NAMED]
    hinted = [ability for ability in owned if turn.strength(ability) is Strength.HINTED]
    ability = ask.doubt("offensive B", [*named, None, *hinted])
    if ability is None and owned and not named + hinted and ask.slip("HS-29", f"{owned[0]} {UNSAID}"):
        return owned[0]
    return ability


def _misread(ask: Ask, accuracy: int, die: int) -> int:
    if accuracy != die and ask.slip("HS-07", "The first die seems to have been used for damage; it is the second."):
        return accuracy
    if ask.slip("HS-29", "The two dice seem to have been added; only the second is damage."):
        return accuracy + die
    return die


def _damage(ask: Ask, fight: Fight, turn: Turn, die: int, doubled_by: str | None) -> Sum:
    working = Sum().plus(die, "damage die", Origin.DICE)
    bonus = turn.troll.bonus(ask, Sum()).total
    if doubled_by:
        working = working.plus(die, f"doubled by {doubled_by}", Origin.RULE)
        by_table = doubled_by != "Offensive B"
        if by_table and bonus and ask.reading(ambiguities.TABLE_DOUBLE) == "everything":
            working = working.plus(bonus, "bonus doubled too", Origin.RULE)
        elif bonus and ask.slip("HS-93" if by_table else "HS-61", "The bonus seems to have been doubled too."):
            working = working.plus(bonus, "bonus doubled", Origin.RULE)
    return _with_traits(ask, fight, _with_bonus(ask, turn, working))


def _with_bonus(ask: Ask, turn: Turn, working: Sum) -> Sum:
    with_bonus = turn.troll.bonus(ask, working)
    left_out = with_bonus != working and ask.slip("HS-29", "The age and weapon bonus seems to have been left out.")
    return working if left_out else with_bonus


def _with_traits(ask: Ask, fight: Fight, working: Sum) -> Sum:
    if not fight.enemy or not fight.enemy.blocks[0].dealt_traits:
        return working
    change = ask.doubt("enemy's trait", (0, *fight.enemy.blocks[0].dealt_traits))
    return working.plus(max(change, -working.total), "the enemy's trait", Origin.DECLARED)


def _accuracy_needed(ask: Ask, targets: Sequence[Troll], blow: int = 0) -> tuple[int, str]:
    target = (
        ask.doubt(("target", blow), [*targets[blow:], *targets[:blow]])
        if any(troll.guard for troll in targets)
        else None
    )
    guard = target.guard if target else None
    if guard is None or (guard.outlasted_attack and ask.reading(ambiguities.GUARD_SCOPE) == "spent"):
        return tables.HITS_ON, "HS-28"
    if not guard.sure and not ask.maybe("guarded"):
        return tables.HITS_ON, "HS-28"
    tier = ask.unknown(f"the tier of {guard.ability}", guard.ability.tiers)
    return tables.HITS_ON + tables.AGILITY_A_EXTRA[tier], "HS-67"


def _offensive_a(ask: Ask, turn: Turn) -> Strike:
    ability = ask.doubt("ability", turn.abilities(Kind.OFFENSIVE_A))
    extra = tables.OFFENSIVE_A_EXTRA[ask.unknown(f"the tier of {ability}", ability.tiers)]
    working = Sum().plus(turn.faces[0], "damage die", Origin.DICE).plus(extra, "Offensive A", Origin.RULE)
    with_bonus = turn.troll.bonus(ask, working)
    if with_bonus != working and ask.reading(ambiguities.OFFENSIVE_A_BONUS) == "added":
        working = with_bonus
    return Strike(working, (working.total,), "HS-58", ability, (turn.faces[0], extra))


def _agility_b(ask: Ask, turn: Turn, thresholds: Sequence[int]) -> Strike:
    first, second, third, fourth = turn.faces
    paired = ask.slip("HS-68", "The dice seem to have been read as two pairs; both accuracy dice come first.")
    blows = [(first, second), (third, fourth)] if paired else [(first, third), (second, fourth)]
    boost = (
        0 if ask.slip("HS-68", "The +1 to each accuracy seems to have been left out.") else tables.AGILITY_B_ACCURACY
    )
    bonus = turn.troll.bonus(ask, Sum()).total
    if bonus and ask.reading(ambiguities.AGILITY_B_BONUS) == "none":
        bonus = 0
    working, hits = Sum(), []
    for place, ((accuracy, die), needed) in enumerate(zip(blows, thresholds, strict=True)):
        eased = place and needed > tables.HITS_ON and ask.reading(ambiguities.DOUBLE_THRESHOLD) == "one"
        name = ("first", "second")[place]
        if accuracy + boost >= (tables.HITS_ON if eased else needed):
            once = hits and bonus and ask.slip("HS-69", "The bonus seems to have been added to one hit only.")
            working = working.plus(die, f"{name} hit", Origin.DICE).plus(
                0 if once else bonus, "bonus", turn.troll.profile.origin("weapon")
            )
            hits.append(die + (0 if once else bonus))
    working = working if hits else Sum().plus(0, "both miss", Origin.DICE)
    return Strike(working, tuple(hits), "HS-68", turn.abilities(Kind.AGILITY_B)[0])


def new_round_strike(ask: Ask, fight: Fight, turn: Turn, rows: Sequence[Row]) -> Strike:
    """The second die of a new round attack, which always hits."""
    troll, row = turn.troll, ask.doubt("row", rows)
    gives_up = (
        row.deals_nothing
        or (troll.is_lone_kid and ask.reading(ambiguities.SHIELDED_KID) == "none")
        or (
            turn.abilities(Kind.SUPPORT_A, at_least=Strength.NAMED)
            and ask.reading(ambiguities.SUPPORT_IN_ROUND) == "given-up"
        )
    )
    if gives_up or ask.slip("HS-82", "A new round attack always hits: its first die is only the dodge."):
        return Strike(Sum().plus(0, "no damage", Origin.RULE), (), "HS-82")
    ability = doubling_ability(ask, turn)
    forgotten = row.doubles and ask.slip("HS-93", "The table's double damage seems to have been left out.")
    doubled_by = "Offensive B" if ability else "the table" if row.doubles and not forgotten else None
    working = _damage(ask, fight, turn, _misread(ask, *turn.faces), doubled_by)
    working = working.plus(max(row.extra_dealt, -working.total), "the table", Origin.DECLARED)
    return Strike(working, (working.total,), "HS-93" if row.doubles else "HS-82", ability)
