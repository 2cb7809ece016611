"""What a set-up's Evasiveness Score comes to by the rulebook."""

from dataclasses import dataclass

from auditor.games.termina import ambiguities
from auditor.games.termina.setups import Arm, SetUp
from auditor.games.termina.tables import BASE_SCORE, FLAT_BONUSES, QUICK_RACES, WEAPONS, experience_tier
from auditor.games.termina.terms import source_of
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum

_TOP_RIDING_LEVEL = 3


@dataclass(frozen=True, slots=True)
class Due:
    """What one source is worth."""

    points: int
    label: str
    rule: str
    origin: Origin = Origin.RULE


@dataclass(frozen=True)
class Score:
    dues: dict[str, Due]
    arm: Arm | None

    @property
    def working(self) -> Sum:
        working = Sum()
        for due in self.dues.values():
            working = working.plus(due.points, due.label, due.origin)
        return working


def score(ask: Ask, setup: SetUp) -> Score:
    arm = ask.doubt("weapon in hand", _in_hand(setup) or [None])
    dues = {"base": Due(BASE_SCORE, "base", "TM-10"), "race": _race(ask, setup)}
    if arm:
        dues |= {"weapon": _weapon(ask, setup, arm), "advanced": advanced_bonus(ask, setup, arm)}
    for name in setup.bonuses:
        if name in FLAT_BONUSES:
            dues[name] = _flat(setup, name)
    if setup.mounted:
        dues["riding"] = _riding(ask, setup)
    if "experience" in setup.bonuses:
        dues["experience"] = _experience(ask, setup)
    return Score(dues, arm)


def _in_hand(setup: SetUp) -> list[Arm]:
    """The first weapon, unless the sum may be counting another."""
    labels = [term.label for term in setup.terms if source_of(term) == "weapon"]
    if not setup.terms or not all(term.label for term in setup.terms):
        return setup.arms
    families = [WEAPONS[label.meaning].family for label in labels if label and label.kind == "WEAPON"]
    if labels and not families:
        return setup.arms
    counted = [arm for arm in setup.arms if arm.weapon.family in families]
    pointless = [arm for arm in setup.arms if not arm.weapon.points(arm.level)]
    fitting = [arm for arm in counted if arm.weapon.points(arm.level) in declared(setup, "weapon")]
    return fitting or counted or pointless or setup.arms[:1]


def declared(setup: SetUp, source: str) -> list[int]:
    return [term.value for term in setup.terms if source_of(term) == source]


def _as_declared(setup: SetUp, source: str, allowed: tuple[int, ...]) -> list[int]:
    """For a bonus whose size the set-up gives no means to work out."""
    return [points for points in declared(setup, source) if points in allowed] or list(reversed(allowed))


def _race(ask: Ask, setup: SetUp) -> Due:
    if not setup.races:
        return Due(ask.doubt("race", (1, 2)), "race", "TM-11", Origin.DECLARED)
    race = ask.doubt("race", setup.races)
    return Due(2 if race in QUICK_RACES else 1, race.title(), "TM-11")


def _weapon(ask: Ask, setup: SetUp, arm: Arm) -> Due:
    weapon, points = arm.weapon, arm.weapon.points(arm.level)
    if points is None:
        options = declared(setup, "weapon") or range(9)
        return Due(ask.doubt("weapon points", options), weapon.name, weapon.rule, Origin.DECLARED)
    return Due(points, f"{weapon.name}, level {arm.level}" if arm.level else weapon.name, weapon.rule)


def advanced_bonus(ask: Ask, setup: SetUp, arm: Arm) -> Due:
    label, points = f"advanced weapon: {arm.weapon.name}", arm.weapon.advanced
    if arm.key == "battleaxe":
        settled = {"gerudo": 1, "ikana": 0, "zora": 0}.get(setup.race or "")
        return Due(ask.doubt("Battleaxe", (0, 1)) if settled is None else settled, label, "TM-18")
    itemised = setup.terms and all(term.label for term in setup.terms) and not declared(setup, "advanced")
    if arm.vague and not itemised:
        return Due(ask.doubt("make", (0, 1, 2) if arm.key == "sword" else (0, 1)), label, "TM-17", Origin.DECLARED)
    if points and arm.weapon.family == "bow" and ask.reading(ambiguities.BOW_ADVANCED_BONUS) == "barred":
        points = 0
    return Due(points, label, "TM-18" if arm.key == "gilded_sword" else "TM-17")


def _flat(setup: SetUp, name: str) -> Due:
    points, rule, label = FLAT_BONUSES[name]
    if name == "runner" and setup.mounted and declared(setup, "riding") != [0]:
        return Due(0, "Fast Runner while mounted", rule)
    if name == "foresight" and setup.race == "human":
        return Due(0, "Combat Foresight for a human", rule)
    return Due(points, label, rule)


def _riding(ask: Ask, setup: SetUp) -> Due:
    if setup.riding_level is None:
        return Due(ask.doubt("riding", _as_declared(setup, "riding", (1, 2))), "mounted", "TM-21", Origin.DECLARED)
    return Due(2 if setup.riding_level >= _TOP_RIDING_LEVEL else 1, f"riding level {setup.riding_level}", "TM-21")


def _experience(ask: Ask, setup: SetUp) -> Due:
    combats, days = setup.counts.get("combats"), setup.counts.get("days")
    if combats is None or days is None:
        tier = ask.doubt("experience", _as_declared(setup, "experience", (0, 1, 2, 3)))
        label, origin = "experience", Origin.DECLARED
    else:
        tier = experience_tier(combats, days)
        label, origin = f"experience of {combats} Combats and {days} days", Origin.RULE
    if tier > 1 and ask.reading(ambiguities.EXPERIENCE_TOTAL) == "added":
        tier = sum(range(tier + 1))
    return Due(tier, label, "TM-26", origin)
