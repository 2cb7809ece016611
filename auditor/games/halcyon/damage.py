"""What one blow deals."""

from collections.abc import Collection
from dataclasses import dataclass

from auditor.games.halcyon import ambiguities as readings
from auditor.games.halcyon.ranks import OVERALL, by_rank, sheet_rank
from auditor.games.halcyon.state import Cat, Duel, Skill
from auditor.games.halcyon.tables import (
    ADVANTAGE,
    FUMBLE,
    RANKS,
    STALWART,
    STALWART_BONUS,
    STRENGTH,
    VITALITY,
    VULNERABLE,
)
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum

_STACKED = {"x4": 4, "x3": 3, "x2": 2}


@dataclass(frozen=True)
class Damage:
    working: Sum
    raw: int  # before mitigation
    margin: int  # after it, and below 0 when more than blocked
    factor: int
    bonus: int
    mitigation: int  # without Stalwart
    shield: int  # what Stalwart adds
    at_once: bool = False  # it spent a Vulnerable earned in this same round


@dataclass(frozen=True)
class Attack:
    duel: Duel
    attacker: Cat
    defender: Cat
    die: int
    defender_fumbled: bool  # in this round
    named: Collection[str]  # the statuses written beside it
    written_bonus: int | None
    written_mitigation: int | None
    undoubled: bool = False  # the sum as written reaches its damage with no doubling

    def damage(self, ask: Ask) -> Damage:
        # The statuses are asked about first, as a slip in them is the likelier.
        if self.defender.held[STALWART].possible or STALWART in self.named:
            shield, (factor, at_once) = self._shield(ask), self._factor(ask)
        else:
            (factor, at_once), shield = self._factor(ask), self._shield(ask)
        bonus, mitigation = self._bonus(ask), self._mitigation(ask)
        working = Sum().plus(self.die, "d5", Origin.DECLARED)
        working = working.plus(bonus, "Strength", self.attacker.skills[STRENGTH].origin)
        raw = working.total
        working = working.plus(-mitigation, "mitigation", self.defender.skills[VITALITY].origin)
        working = working.plus(-shield, "Stalwart", Origin.RULE)
        margin = working.total
        if self.die == FUMBLE and margin > 0 and ask.reading(readings.CRIT_FAIL_DAMAGE) == "none":
            working = working.plus(-margin, "a 1 deals nothing", Origin.RULE)
        elif factor > 1 and ask.slip("HC-19", "The hit seems to have been doubled before mitigation."):
            working = working.plus(max(raw * (factor - 1), -margin), "doubled too early", Origin.RULE)
        elif margin < 0:
            working = working.plus(-margin, "never below 0", Origin.RULE)
        else:
            working = working.plus(margin * (factor - 1), f"x{factor} for statuses", Origin.RULE)
        return Damage(working, raw, margin, factor, bonus, mitigation, shield, at_once)

    def _bonus(self, ask: Ask) -> int:
        skill = self.attacker.skills[STRENGTH]
        if self.written_bonus is not None:
            return _worth(ask, skill, STRENGTH)
        if skill.rank and ask.slip("HC-09", "The bonus seems to have been taken from the mitigation column."):
            return RANKS.index(skill.rank)
        if skill.worth and ask.slip("HC-11", "The Strength bonus seems to have been left out."):
            return 0
        return _worth(ask, skill, STRENGTH)

    def _mitigation(self, ask: Ask) -> int:
        own = self.attacker.skills[VITALITY].worth
        if (
            own is not None
            and self.written_mitigation in (None, own)
            and ask.slip("HC-12", "The attacker's own mitigation seems to have been used.")
        ):
            return own
        overall = sheet_rank(self.defender, OVERALL)
        if overall and ask.reading(readings.MITIGATION_RANK) == "overall":
            return by_rank(self.duel.site, VITALITY, overall).worth or 0
        return _worth(ask, self.defender.skills[VITALITY], VITALITY)

    def _shield(self, ask: Ask) -> int:
        times = self.defender.held[STALWART].count(ask, STALWART)
        wrong = "seems to have been left out." if times else "seems to have been counted, and lasts only one round."
        return STALWART_BONUS * (int(not times) if ask.slip("HC-24", f"Stalwart {wrong}") else times)

    def _factor(self, ask: Ask) -> tuple[int, bool]:
        if self.undoubled and self.attacker.held[ADVANTAGE].doubtful and self.defender.held[VULNERABLE].doubtful:
            return 1, False
        # A wrong doubling is put down to the status that the post names, if it names only one.
        only = {ADVANTAGE, VULNERABLE}.intersection(self.named)
        advantage = _doublings(ask, self.attacker, ADVANTAGE, "HC-18", suspect=only != {VULNERABLE})
        vulnerable = _doublings(ask, self.defender, VULNERABLE, "HC-16", suspect=only != {ADVANTAGE})
        at_once = self.defender_fumbled and ask.reading(readings.VULNERABLE_START) == "same-round"
        vulnerable = max(vulnerable, at_once)
        if advantage and vulnerable:
            return _STACKED[ask.reading(readings.DOUBLE_STACK)] << (advantage + vulnerable - 2), at_once
        return 1 << (advantage + vulnerable), at_once


def _worth(ask: Ask, skill: Skill, stat: str) -> int:
    if skill.risen is not None and ask.reading(readings.RANK_LOCK) == "live":
        return skill.risen
    return ask.doubt(stat, [skill.worth or 0, *sorted(skill.also)])


def _doublings(ask: Ask, cat: Cat, status: str, rule: str, *, suspect: bool) -> int:
    times = cat.held[status].count(ask, status)
    if not (times or suspect):
        return 0
    forgotten = f"{cat.name}'s {status.title()} from the last round seems to have been left out."
    unearned = f"It seems to have been doubled, but {cat.name} has no {status.title()} from the last round."
    return int(not times) if ask.slip(rule, forgotten if times else unearned) else times
