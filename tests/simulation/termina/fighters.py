"""Random legal characters, with the rulebook's sums done afresh."""

from dataclasses import dataclass, field

NAMES = ("Orsolya", "Bexley", "Quill", "Tamberlin", "Jorvik", "Wrenna", "Ozrik", "Halloway")
RACES = {"Human": 1, "Goron": 1, "Zora": 1, "Gerudo": 1, "Deku": 2, "Ikana": 2}
# What it is called for short, its points at levels 1 to 3, and its advanced bonus.
WEAPONS = {
    "Terminian Sword": ("sword", (2, 4, 6), 0),
    "Razor Sword": ("sword", (2, 4, 6), 1),
    "Gilded Sword": ("sword", (2, 4, 6), 2),
    "Deku Blade": ("blade", (1, 3, 5), 0),
    "Two-Handed Axe": ("axe", (1, 3, 5), 1),
    "Standard Spear": ("spear", (1, 2, 3), 0),
    "Gerudo Spear": ("spear", (2, 3, 4), 0),
    "Chakram": ("chakram", (0, 1, 2), 0),
    "Long Bow": ("bow", (0, 0, 0), 1),
}


@dataclass(eq=False)
class Fighter:
    name: str
    account: str
    race: str
    weapons: list  # (name, level); the first is in hand
    extras: list
    padding: int = 0  # what a planted slip added to the ES
    wounds: int = 0
    dead: bool = False
    last_dice: list = field(default_factory=list)

    @property
    def weapon(self):
        return self.weapons[0][0] if self.weapons else None

    @property
    def level(self):
        return self.weapons[0][1]

    def terms(self):
        terms = [("base", 2), ("race", RACES[self.race])]
        if self.weapons:
            short, points, advanced = WEAPONS[self.weapon]
            terms += [(short, points[self.level - 1]), ("advanced", advanced)]
        return [term for term in terms if term[1]] + [(extra, 1) for extra in self.extras]

    def score(self, penalty=0):
        raw = sum(points for _, points in self.terms()) + self.padding - 2 * self.wounds - penalty
        return min(17, max(3, raw))


def random_fighter(rng, name, account):
    race = rng.choice(list(RACES))
    first, second = rng.sample(list(WEAPONS), 2)
    weapons = [(first, rng.randint(1, 3)), (second, rng.randint(1, 3))]
    extras = ["shield", "runner", "Battle Evasiveness", "leader"] + ["foresight"] * (race != "Human")
    return Fighter(name, account, race, weapons[: rng.randint(1, 2)], rng.sample(extras, rng.randint(0, 3)))
