"""A Helluva Hotel fight by the default readings, written from the rulebook and sharing nothing with the replay."""

from dataclasses import dataclass, field

from tests.simulation.forum import ACCOUNTS
from tests.simulation.simulation import Outcome

NAMES = ("Odile Marsh", "Barnaby Flint", "Queenie Rusk", "Tobiah Crane", "Zelda Quarrel", "Fenwick Ash")
ORIGINS = {"Hellborn": 1, "Hellhound": 1, "Imp": -2, "human-born": 0}
SKILLS = {"unarmed": 1, "blunt weapons": 1, "combat experience": 1, "powers": 2, "Royal Guard": 2}


@dataclass
class Demon:
    name: str
    account: str
    casual: bool
    origin: str
    feet: int
    traits: dict
    rage: int = 0
    minors: int = 0
    majors: int = 0

    @property
    def base(self):
        return sum(self.traits.values())

    @property
    def modifier(self):
        return self.base + self.rage

    @property
    def out(self):
        return self.minors <= 0 or self.majors <= 0


@dataclass
class Step:
    kind: str  # "profile", "roll" or "tally"
    who: Demon
    facts: dict = field(default_factory=dict)
    fault: str | None = None


class Battle:
    def __init__(self, rng, planter):
        self.rng, self.planter, self.log = rng, planter, []
        pairs = zip(rng.sample(NAMES, 2), rng.sample(ACCOUNTS, 2), strict=True)
        self.demons = [self._introduce(name, account) for name, account in pairs]
        self.casual = any(demon.casual for demon in self.demons)
        self.winners = []

    def _introduce(self, name, account):
        rng = self.rng
        origin = rng.choice(list(ORIGINS))
        traits = {origin: ORIGINS[origin]} if ORIGINS[origin] else {}
        traits |= {skill: SKILLS[skill] for skill in rng.sample(list(SKILLS), 2)}
        demon = Demon(name, account, rng.random() < 0.4, origin, rng.randint(4, 7), traits, rng.choice((0, 0, 2)))
        step = Step("profile", demon)
        if self.planter.plants("trait overpriced", step):
            traits[list(traits)[-1]] += 1
        tall, bonus, native = max(0, demon.feet - 5), max(0, demon.base), ORIGINS[origin] == 1
        demon.minors = 4 + native - 2 * (origin == "Imp") + tall + bonus // 2 * 2
        demon.majors = 1 + native + tall // 2 + bonus // 5
        if self.planter.plants("HP overbuilt", step):
            demon.minors += 5
        step.facts = {"minors": demon.minors, "majors": demon.majors}
        self.log.append(step)
        return demon

    def _roll(self, demon, role):
        step = Step("roll", demon, {"role": role, "die": self.rng.randint(1, 20), "modifier": demon.modifier})
        if self.planter.plants("modifier inflated", step):
            step.facts["modifier"] += 7
        self.log.append(step)
        return step.facts["die"], step.facts["die"] + step.facts["modifier"]

    def round(self, attacker, defender):
        (attack_die, attack), (defence_die, defence) = self._roll(attacker, "attack"), self._roll(defender, "defend")
        lands = attack > defence if (attack_die == 20) == (defence_die == 20) else attack_die == 20
        majors = lands * (2 if attack_die == 20 else attack >= 19)
        minors = int(lands and not majors and attack - defence > 10)
        if self.casual:
            minors, majors = minors + majors, 0
        countered = not lands and defence - attack > 10
        plain = not {attack_die, defence_die} & {1, 20} and max(attack, defence) < 19
        self._hurt(defender, minors + (defence_die == 1), majors, (defence, attack), plain)
        self._hurt(attacker, countered + (attack_die == 1), 0, (attack, defence), plain)

    def _hurt(self, demon, minors, majors, totals, plain):
        if not minors + majors:
            return
        step = Step("tally", demon)
        if plain and self.planter.plants("Minor not taken", step):
            minors = 0
        elif plain and demon.minors > 3 and self.planter.plants("wrong subtraction", step):
            minors += 2
        elif self.casual and not majors and demon.minors > 3 and self.planter.plants("Major in a Casual fight", step):
            minors, majors = 0, 1
        demon.minors, demon.majors = max(0, demon.minors - minors), max(0, demon.majors - majors)
        step.facts = {"minors": demon.minors, "majors": demon.majors, "totals": totals}
        self.log.append(step)

    def outcome(self):
        hp = {demon.account: demon.minors + demon.majors for demon in self.demons}
        return Outcome("fight", hp, frozenset(demon.account for demon in self.winners))


def fight(rng, planter):
    battle = Battle(rng, planter)
    attacker, defender = battle.demons
    while not (attacker.out or defender.out):
        battle.round(attacker, defender)
        attacker, defender = defender, attacker
    battle.winners = [demon for demon in battle.demons if not demon.out]
    return battle
