"""What an attack's dice are worth: the weapon, the three attacking abilities, a lusus, and a new round attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.games.hivestuck import allowances, ambiguities, tables
from auditor.games.hivestuck.enemy import Row
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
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
    working = _damage(ask, fight, turn, _misread(ask, accuracy, die), by_ability=ability is not None)
    return Strike(working, (working.total,), "HS-61" if ability else "HS-29", ability)


def doubling_ability(ask: Ask, turn: Turn) -> Ability | None:
    """Offensive B rolls the same dice as a weapon, so only the words and the damage tell them apart."""
    owned = turn.abilities(Kind.OFFENSIVE_B)
    if owned and turn.strength(owned[0]) is Strength.USED:
        # "Uppercut (used)" in a later post may only say that it is spent.
        return owned[0] if allowances.has_use_left(turn.troll, owned[0]) else ask.doubt("spent", (owned[0], None))
    named = [ability for ability in owned if turn.strength(ability) is Strength.NAMED]
    hinted = [ability for ability in owned if turn.strength(ability) is Strength.HINTED]
    ability = ask.doubt("offensive B", [*named, None, *hinted])
    silent = bool(owned) and not named and not hinted
    return owned[0] if silent and allowances.used_unsaid(ask, turn.troll, owned[0], "HS-29") else ability


def _misread(ask: Ask, accuracy: int, die: int) -> int:
    if accuracy != die and ask.slip("HS-07", "The first die seems to have been used for damage; it is the second."):
        return accuracy
    if ask.slip("HS-29", "The two dice seem to have been added; only the second is damage."):
        return accuracy + die
    return die


def _damage(ask: Ask, fight: Fight, turn: Turn, die: int, *, by_ability: bool, by_table: bool = False) -> Sum:
    """The damage die, doubled by offensive B or by a dodge table, and then the bonus."""
    working = Sum().plus(die, "damage die", Origin.DICE)
    bonus = turn.troll.bonus(ask, Sum()).total
    if by_ability or by_table:
        working = working.plus(die, f"doubled by {'Offensive B' if by_ability else 'the table'}", Origin.RULE)
        if bonus and not by_ability and ask.reading(ambiguities.TABLE_DOUBLE) == "everything":
            working = working.plus(bonus, "bonus doubled too", Origin.RULE)
        elif bonus and ask.slip("HS-61" if by_ability else "HS-93", "The bonus seems to have been doubled too."):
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
    """The threshold, and the rule that sets it."""
    guarded = any(troll.guard for troll in targets)
    guard = ask.doubt(("target", blow), [*targets[blow:], *targets[:blow]]).guard if guarded else None
    if guard is None:
        return _unsaid_guard(ask, targets), "HS-28"
    if guard.outlasted_attack and ask.reading(ambiguities.GUARD_SCOPE) == "spent":
        return tables.HITS_ON, "HS-28"
    if not guard.sure and not ask.maybe("guarded"):
        return tables.HITS_ON, "HS-28"
    return tables.HITS_ON + tables.AGILITY_A_EXTRA[guard.ability.tier_in(ask)], "HS-67"


def _unsaid_guard(ask: Ask, targets: Sequence[Troll]) -> int:
    """A target may have raised agility A in words that were not read."""
    for target in targets:
        for ability in (ability for ability in target.profile.kit if ability.kind is Kind.AGILITY_A):
            if allowances.used_unsaid(ask, target, ability, "HS-67"):
                return tables.HITS_ON + tables.AGILITY_A_EXTRA[max(ability.tiers)]
    return tables.HITS_ON


def _offensive_a(ask: Ask, turn: Turn) -> Strike:
    ability = ask.doubt("ability", turn.abilities(Kind.OFFENSIVE_A))
    extra = tables.OFFENSIVE_A_EXTRA[ability.tier_in(ask)]
    working = Sum().plus(turn.faces[0], "damage die", Origin.DICE).plus(extra, "Offensive A", Origin.RULE)
    with_bonus = turn.troll.bonus(ask, working)
    if with_bonus != working and ask.reading(ambiguities.OFFENSIVE_A_BONUS) == "added":
        working = with_bonus
    return Strike(working, (working.total,), "HS-58", ability, (turn.faces[0], extra))


def _agility_b(ask: Ask, turn: Turn, thresholds: Sequence[int]) -> Strike:
    first, second, third, fourth = turn.faces
    paired = ask.slip("HS-68", "The dice seem to have been read as two pairs; both accuracy dice come first.")
    blows = [(first, second), (third, fourth)] if paired else [(first, third), (second, fourth)]
    forgot = ask.slip("HS-68", "The +1 to each accuracy seems to have been left out.")
    boost = 0 if forgot else tables.AGILITY_B_ACCURACY
    bonus = turn.troll.bonus(ask, Sum()).total
    if bonus and ask.reading(ambiguities.AGILITY_B_BONUS) == "none":
        bonus = 0
    if thresholds[1] > tables.HITS_ON and ask.reading(ambiguities.DOUBLE_THRESHOLD) == "one":
        thresholds = (thresholds[0], tables.HITS_ON)
    working = Sum()
    hits: list[int] = []
    for name, (accuracy, die), needed in zip(("first", "second"), blows, thresholds, strict=True):
        if accuracy + boost < needed:
            continue
        if hits and bonus and ask.slip("HS-69", "The bonus seems to have been added to one hit only."):
            bonus = 0
        working = working.plus(die, f"{name} hit", Origin.DICE).plus(
            bonus, "bonus", turn.troll.profile.origin("weapon")
        )
        hits.append(die + bonus)
    working = working if hits else Sum().plus(0, "both miss", Origin.DICE)
    return Strike(working, tuple(hits), "HS-68", turn.abilities(Kind.AGILITY_B)[0])


def _holds_back(ask: Ask, turn: Turn) -> bool:
    if turn.troll.is_lone_kid and ask.reading(ambiguities.SHIELDED_KID) == "none":
        return True
    supports = bool(turn.abilities(Kind.SUPPORT_A, at_least=Strength.NAMED))
    return supports and ask.reading(ambiguities.SUPPORT_IN_ROUND) == "given-up"


def new_round_strike(ask: Ask, fight: Fight, turn: Turn, rows: Sequence[Row]) -> Strike:
    """The second die of a new round attack, which always hits."""
    row = ask.doubt("row", rows)
    gives_up = row.deals_nothing or _holds_back(ask, turn)
    if gives_up or ask.slip("HS-82", "A new round attack always hits: its first die is only the dodge."):
        return Strike(Sum().plus(0, "no damage", Origin.RULE), (), "HS-82")
    ability = doubling_ability(ask, turn)
    doubles = row.doubles and not ask.slip("HS-93", "The table's double damage seems to have been left out.")
    working = _damage(ask, fight, turn, _misread(ask, *turn.faces), by_ability=ability is not None, by_table=doubles)
    working = working.plus(max(row.extra_dealt, -working.total), "the table", Origin.DECLARED)
    return Strike(working, (working.total,), "HS-93" if row.doubles else "HS-82", ability)
