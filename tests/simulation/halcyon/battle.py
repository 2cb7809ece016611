"""A Halcyon battle, played from the rulebook alone."""

from dataclasses import dataclass, field

from tests.simulation.forum import ACCOUNTS
from tests.simulation.simulation import Outcome

RANKS = ("Beginner", "Novice", "Able", "Trained", "Experienced", "Proficient", "Skilled", "Talented", "Expert")
NAMES = ("Minnowdusk", "Yewbranch", "Cloverburr", "Sleetfoot", "Teaselclaw", "Plumwhisker", "Wispnose", "Oatfur")
MOST_ROUNDS = 14


@dataclass(eq=False)
class Cat:
    name: str
    account: str
    strength: int
    vitality: int
    start: int
    hp: int
    statuses: set = field(default_factory=set)

    @property
    def bonus(self):
        return max(0, self.strength - 2)


@dataclass
class Swing:
    cat: Cat
    target: Cat
    die: int
    bonus: int
    mitigation: int
    doublers: list
    damage: int = 0
    counter: int | None = None  # the target's answer
    doubled_early: bool = False


@dataclass
class Round:
    number: int
    swings: list = field(default_factory=list)
    hp: dict = field(default_factory=dict)
    gained: list = field(default_factory=list)
    fault: str | None = None


@dataclass
class Battle:
    cats: list
    stacked: int  # what Advantage and Vulnerable together multiply by, at this table
    log: list = field(default_factory=list)

    @property
    def winner(self):
        """With both or neither standing, staff give it to whoever has more HP."""
        return max(self.cats, key=lambda cat: cat.hp)

    def outcome(self):
        return Outcome("battle", {cat.account: max(0, cat.hp) for cat in self.cats}, frozenset({self.winner.account}))


def fight(rng, planter):
    level, hp = rng.randint(2, 6), rng.choice((20, 30, 45))
    cats = [
        Cat(name, account, level + rng.randint(0, 2), level - rng.randint(0, 2), hp, hp)
        for name, account in zip(rng.sample(NAMES, 2), rng.sample(ACCOUNTS, 2), strict=True)
    ]
    battle = Battle(cats, rng.choice((4, 4, 3)))
    while all(cat.hp > 0 for cat in cats) and len(battle.log) < MOST_ROUNDS:
        battle.log.append(_round(battle, rng, planter))
    return battle


def _round(battle, rng, planter):
    turn = Round(len(battle.log) + 1)
    dice = {cat: rng.randint(1, 5) for cat in battle.cats}
    for cat, target in (battle.cats, battle.cats[::-1]):
        doublers = sorted(({"Advantage"} & cat.statuses) | ({"Vulnerable"} & target.statuses))
        shield = 2 * ("Stalwart" in target.statuses)
        swing = Swing(cat, target, dice[cat], cat.bonus, target.vitality + shield, doublers)
        # A 1, a 5 or a blocked hit, in this round or the last, leaves room for another reading.
        if 1 not in dice.values() and swing.die != 5:
            _slip(battle, turn, swing, planter)
        _land(battle, turn, swing, rng, planter)
        turn.swings.append(swing)
    _settle(battle, turn, planter)
    return turn


def _slip(battle, turn, swing, planter):
    margin, last = swing.die + swing.bonus - swing.mitigation, battle.log[-1].swings if battle.log else []
    plain = bool(last) and all(one.damage and not one.doublers for one in last)
    if margin <= 0 or not plain or swing.target.hp <= 4 * margin + 6:
        return
    if len(swing.doublers) == 1 and planter.plants(f"{swing.doublers[0]} forgotten", turn):
        swing.doublers = []
    elif len(swing.doublers) == 1 and swing.mitigation and planter.plants("doubled before mitigation", turn):
        swing.doubled_early = True
    elif not swing.doublers and planter.plants("wrong bonus", turn):
        swing.bonus += 1
    elif not swing.doublers and planter.plants("a 6 on the d5", turn):
        swing.die = 6


def _land(battle, turn, swing, rng, planter):
    stalwart = swing.mitigation > swing.target.vitality and not swing.doublers
    shows = swing.die + swing.bonus >= swing.mitigation and swing.target.hp > 9 and swing.die != 1
    if stalwart and shows and planter.plants("Stalwart forgotten", turn):
        swing.mitigation -= 2
    factor = (1, 2, battle.stacked)[len(swing.doublers)]
    raw = swing.die + swing.bonus
    swing.damage = max(0, raw * factor - swing.mitigation if swing.doubled_early else (raw - swing.mitigation) * factor)
    if not swing.damage:
        swing.counter = rng.choice((0, 0, 1, 2))
        if planter.plants("counter for 3", turn):
            swing.counter = 3


def _settle(battle, turn, planter):
    for own, against in (turn.swings, turn.swings[::-1]):
        cat, lost = own.cat, against.damage + (own.counter or 0)
        cat.hp -= lost
        if cat.hp > 0 and lost > 1 and planter.plants("wrong HP", turn):
            cat.hp += 1
        earned = {"Advantage": own.die == 5, "Vulnerable": own.die == 1, "Stalwart": lost >= 10}
        cat.statuses = {status for status, has in earned.items() if has}
        turn.gained += [(cat, status) for status in sorted(cat.statuses)]
    turn.hp = {cat: max(0, cat.hp) for cat in battle.cats}
