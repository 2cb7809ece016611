"""Hivestuck's tables, and trolls drawn from them."""

from dataclasses import dataclass, field

from tests.simulation.forum import ACCOUNTS

AGES = {"kid": (40, 0), "teen": (20, 0), "adult": (40, 1), "ancestor": (60, 2)}  # HP, bonus
GRADES = {"starter": 0, "military": 1, "masterwork": 2, "legendary": 3}
TIERS = ("novice", "adept", "expert")
USES = {
    "offensive A": (2, 3, 4),
    "offensive B": (1, 2, 3),
    "defensive A": (3, 4, 5),
    "defensive B": (1, 2, 3),
    "agility A": (1, 2, 3),
    "agility B": (1, 2, 3),
    "support A": (1, 2, 3),
    "support B": (1, 2, 3),
}
ATTACKS = ("offensive A", "offensive B", "agility B")
DEFENCES = ("defensive A", "defensive B")
SUPPORTS = ("support A", "support B")

_NAMES = ("Brizel", "Corvath", "Dulmira", "Ezhrin", "Galtor", "Juvexa", "Morzia", "Quellin", "Thessk", "Wyndra")
_SURNAMES = ("Ambrex", "Felkor", "Ixtrel", "Nuvane", "Ostrix", "Peltar", "Rhazel", "Ulmoth")
_WEAPONS = ("rake", "cleaver", "flail", "harpoon", "sickle", "mallet")
_KEEPSAKES = (
    "Amber Tooth", "Static Veil", "Grave Whistle", "Tin Halo", "Ember Coil", "Moth Brooch", "Salt Bracer",
    "Glass Knuckle", "Night Spool", "Copper Wren", "Rime Anklet", "Hollow Bell",
)  # fmt: skip


@dataclass(eq=False)
class Ability:
    name: str
    kind: str
    tier: int
    source: str
    used: int = 0

    @property
    def cap(self):
        return USES[self.kind][self.tier]

    @property
    def strength(self):
        """What offensive A adds, what defensive A stops, or what agility A adds to a threshold or a dodge."""
        return {"offensive A": (1, 1, 2), "defensive A": (2, 3, 4), "agility A": (1, 2, 3)}[self.kind][self.tier]


@dataclass(eq=False)
class Troll:
    name: str
    surname: str
    account: str
    age: str
    grade: str
    weapon: str
    abilities: list
    brought_lusus: bool  # an older troll's, which may take one hit
    hp: int
    max_hp: int
    side: int = 0
    moirail: "Troll | None" = None
    had_second_wind: bool = False
    lusus_blocked: bool = False
    evasion: int = 0
    wounds: int = 0
    pending: list = field(default_factory=list)  # blows and heals since this troll's last post

    @property
    def is_kid(self):
        return self.age == "kid"

    @property
    def lusus_ready(self):
        return self.brought_lusus and not self.lusus_blocked

    @property
    def bonus(self):
        return AGES[self.age][1] + GRADES[self.grade]

    def ready(self, *kinds):
        return [ability for ability in self.abilities if ability.kind in kinds and ability.used < ability.cap]

    def spent(self, *kinds):
        return [ability for ability in self.abilities if ability.kind in kinds and ability.used >= ability.cap]


def draw_trolls(rng, count):
    names = zip(rng.sample(_NAMES, count), rng.sample(_SURNAMES, count), rng.sample(ACCOUNTS, count), strict=True)
    keepsakes = rng.sample(_KEEPSAKES, len(_KEEPSAKES))
    return [_draw_troll(rng, name, keepsakes, may_support=count > 2) for name in names]


def _draw_troll(rng, name, keepsakes, may_support):
    [age] = rng.choices(list(AGES), (2, 7, 5, 1))
    if age == "kid":
        grade, kinds, sources = "starter", rng.sample(SUPPORTS, may_support), ["trinket"]
    else:
        grade = rng.choice(list(GRADES)[: 4 if age == "ancestor" else 3])
        kinds = rng.sample([kind for kind in USES if may_support or kind not in SUPPORTS], rng.randint(1, 3))
        sources = ["artifact", "trinket", "power"]  # so never more than a teen's two trinkets
    abilities = [Ability(keepsakes.pop(), kind, rng.randrange(3), sources.pop()) for kind in kinds]
    hp = AGES[age][0]
    return Troll(*name, age, grade, rng.choice(_WEAPONS), abilities, age != "kid" and rng.random() < 0.3, hp, hp)
