"""Checks the pools that a fighter starts with, by the sheet or else by the formula."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.building import wins_of
from auditor.games.helluva.figures import numbers, signed_numbers, value
from auditor.games.helluva.levels import Level
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import BASE_POOLS, POOL_NAMES
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Sum, Verdict

_SHEET_STATS = ("min", "maj")
_FREE_FEET = 5
# Per pool: so many points for so many feet, steps of modifier, or wins.
_HEIGHT, _MODIFIER, _WINS = ((1, 1), (1, 2)), ((2, 2), (1, 5)), ((2, 3), (1, 5))
_CHAMPION = (19, 4)  # the rulebook's own example, whose Maj is one short


def start_pools(fight: Fight, fighter: Combatant, modifiers: Sequence[int]) -> None:
    """`modifiers` are those that the HP may have been built on, the likeliest first."""
    profile = fighter.profile
    fighter.last = [fighter.on_sheet(stat) for stat in _SHEET_STATS]
    faulted = False
    for pool, (post, level) in sorted(profile.pools.items()):
        fighter.last[pool] = level.value
        fight.docket.read(post, f"starting {POOL_NAMES[pool]}", level.span)
        fight.docket.lock(
            post, Fact(f"opening {POOL_NAMES[pool]}", str(level.value), "HH-53", level.span.excerpt, True)
        )
        faulted = faulted or _check_pool(fight, fighter, post, level, modifiers)
    for name, given in (("height in feet", profile.feet), ("wins", profile.wins)):
        if given:
            fight.docket.lock(given.post, Fact(f"opening {name}", str(given.value), "HH-53", given.span.excerpt, True))
    minor, major = fighter.last
    if minor is not None and major is not None:
        fighter.life.begin(minor + major)
        if not (faulted or profile.pairs_pools):
            _check_displayed(fight, fighter, minor, major)


def _check_pool(fight: Fight, fighter: Combatant, post: ReadPost, level: Level, modifiers: Sequence[int]) -> bool:
    name, profile = POOL_NAMES[level.pool], fighter.profile
    has_sheet = fighter.on_sheet(_SHEET_STATS[level.pool]) is not None
    if not has_sheet and not (profile.species and profile.feet and modifiers):
        fight.docket.skip(post, "HP was taken as written: checking it needs species, height and modifier, or a sheet.")
        return False
    full = level.out_of or level.value
    compute = partial(_full_pool, fighter=fighter, pool=level.pool, modifiers=modifiers)
    ruling = fight.bout.weigh(post, f"starting {name}", compute, [Stated(full, level.span)])
    if ruling.agrees:
        return not has_sheet and _check_wins_part(fight, fighter, post, level)
    message = f"{fighter.name}'s {name} is given as {full}, and comes to {ruling.expected}."
    if excuse := _excuse(fight, fighter, ruling, has_sheet=has_sheet):
        fight.docket.report(
            post, Verdict.NOTE, "HH-54", f"{message} {excuse}", [level.span], working=ruling.value.working
        )
        fight.docket.skip(post, f"The starting {name} was taken as written.", level.span)
        return False
    rule, explanation = (ruling.slip.rule, ruling.slip.explanation) if ruling.slip else ("HH-54", "")
    sure = _is_sure(fight, fighter, level, ruling.excess) or (has_sheet and ruling.excess > 0)
    favours = fighter if ruling.excess > 0 else None
    message = f"{message} {explanation}".strip()
    fight.report(post, rule, message, [level.span], sure=sure, working=ruling.value.working, favours=favours)
    fighter.spared_by_slips[level.pool] += ruling.excess
    return True


def _check_wins_part(fight: Fight, fighter: Combatant, post: ReadPost, level: Level) -> bool:
    """A sum that names its parts is held to them, though a larger modifier would reach the same figure."""
    tokens, wins = level.span.tokens, wins_of(fighter)
    parts = [value(one) for one, label in pairwise(tokens) if one.type == "NUMBER" and label.type == "WINS"]
    figures_lead = [token.type for token in tokens[-3:]] != ["NUMBER", "EQUALS", "NUMBER"]
    adds_up = sum(signed_numbers(tokens)[:-1]) == level.value
    if wins is None or len(parts) != 1 or not (figures_lead and adds_up and level.span.find("MODIFIER")):
        return False
    due = _steps(wins, _WINS[level.pool])
    if parts[0] <= due:
        return False
    message = f"{fighter.name}'s {POOL_NAMES[level.pool]} counts {parts[0]} for wins. {wins} won give {due}."
    fight.report(post, "HH-58", message, [level.span], sure=not fighter.profile.says("approved"), favours=fighter)
    fighter.spared_by_slips[level.pool] += parts[0] - due
    return True


def _excuse(fight: Fight, fighter: Combatant, ruling: Ruling[Figure], *, has_sheet: bool) -> str | None:
    if tuple(level.value for _, (_, level) in sorted(fighter.profile.pools.items())) == _CHAMPION and not has_sheet:
        return "The rulebook's own example has the same figures."
    if fighter.profile.says("approved") and not has_sheet:
        return "The post says that it was approved, which a sheet in the settings would confirm."
    carried = fight.bout.pinned(open_point.CARRY_INJURIES)
    if ruling.excess < 0 and carried != "refill" and (carried or fighter.profile.says("wounded")):
        return "Wounds from an earlier fight may explain it."
    return None


def _is_sure(fight: Fight, fighter: Combatant, level: Level, excess: int) -> bool:
    """A low start may be old wounds, and a high one wins that the post leaves out."""
    if level.worked:
        return True
    if excess < 0:
        return fight.bout.pinned(open_point.CARRY_INJURIES) == "refill"
    return wins_of(fighter) is not None or excess % _WINS[level.pool][0] != 0


def _full_pool(ask: Ask, fighter: Combatant, pool: int, modifiers: Sequence[int]) -> Figure:
    if (on_sheet := fighter.on_sheet(_SHEET_STATS[pool])) is not None:
        return Figure(Sum().plus(on_sheet, "approved", Origin.SHEET))
    feet = max(0, fighter.profile.feet.value - _FREE_FEET) if fighter.profile.feet else 0
    modifier = modifiers[0]
    if len(modifiers) > 1 and ask.reading(open_point.HP_MODIFIER) == "temporary":
        modifier = ask.doubt("modifier", modifiers[1:])
    if modifier < 0 and ask.reading(open_point.HP_NEGATIVE) == "yes":
        from_modifier = -_steps(-modifier, _MODIFIER[pool])
    else:
        from_modifier = _steps(max(0, modifier), _MODIFIER[pool])
    parts = (
        (_from_species(ask, fighter.profile.species, pool), "species", "HH-55"),
        (_steps(feet, _HEIGHT[pool]), "height", "HH-56"),
        (from_modifier, "modifier", "HH-57"),
        (_steps(wins_of(fighter) or 0, _WINS[pool]), "wins", "HH-58"),
    )
    working = Sum().plus(BASE_POOLS[pool], "base", Origin.RULE)
    for amount, label, rule in parts:
        if amount and ask.slip(rule, f"The part for {label} seems to be miscounted."):
            amount *= ask.doubt("times", (2, 0, 3))
        working = working.plus(amount, label, Origin.DECLARED)
    return Figure(working)


def _steps(quantity: int, rate: tuple[int, int]) -> int:
    points, per = rate
    return quantity // per * points


def _from_species(ask: Ask, species: str | None, pool: int) -> int:
    if species == "imp":
        return (-2, 0)[pool] + (ask.reading(open_point.IMP_HELLBORN) == "yes")
    return int(species == "hellborn" or (species == "hellhound" and ask.reading(open_point.HOUND_HP) == "yes"))


def _check_displayed(fight: Fight, fighter: Combatant, minor: int, major: int) -> None:
    shown, pools = fighter.profile.hp, fighter.profile.pools.values()
    if shown is None or shown.value in (minor + major, minor) or any(post is not shown.post for post, _ in pools):
        return
    working = Sum().plus(minor, "Min", Origin.DECLARED).plus(major, "Maj", Origin.DECLARED)
    message = f"{fighter.name}'s HP is given as {shown.value}, and the two pools come to {minor + major}."
    sure = len(numbers(shown.span.tokens)) == 1 and shown.value > minor and not fighter.profile.says("approved")
    fight.report(shown.post, "HH-59", message, [shown.span], sure=sure, working=working)
