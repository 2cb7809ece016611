"""A Halcyon battle as staff might post it."""

from datetime import UTC, datetime, timedelta

from tests.simulation.forum import Board
from tests.simulation.halcyon.battle import RANKS

STAFF = "Keeper of Dice"
START = datetime(2024, 4, 2, 9, tzinfo=UTC)

_PROFILES = (
    "[b]{name}[/b] - Strength: {strength}, Vitality: {vitality}, {hp} HP",
    "{name} has {strength} strength and {vitality} vitality, and starts on {hp} health.",
    "[u]{name}[/u]\nHP: {hp}/{hp}\nSTR {strength} (+{bonus})\nVIT {vitality} ({mitigation})",
    "{name} | {strength} str | {vitality} vit | {hp}hp",
)
_HEADINGS = ("[b]Round {}[/b]", "R{}", "-- round {} --", "Rd. {}:", "Round #{}!")
# Each is the die, the sum, and the damage. A doubling goes before or after the mitigation in the sum.
_SWINGS = (
    "{cat} rolls a {die}. {die} + {bonus} strength{early} - {mitigation} mitigation{late} = {damage} damage.",
    "{cat}: {die}+{bonus}{early}-{mitigation}{late} = {damage}",
    "{cat} -> {target} | d5: {die} | total {raw}{early} | mit {mitigation}{late} | {damage} dmg",
    "{cat} gets a {die}, making {raw}{early}; {target} mitigates {mitigation}{late} and takes {damage}.",
    "{cat} [roll=1d5]{die}[/roll] +{bonus}{early} -{mitigation}{late} → [b]{damage}[/b] damage to {target}",
    "{cat} hits {target} for {damage} (rolled {die}, +{bonus}{early}, -{mitigation}{late})",
    "[u]{cat}[/u]\nRoll: {die}\nWith strength: {raw}{early}\nMitigation: {mitigation}{late}\nDamage: {damage}",
    "{cat} rolled {die} ({raw} vs {mitigation}){early}{late}, dealing {damage}",
)
_COUNTERS = (
    ("{} counters for {}.", "{}'s counter misses."),
    ("{} counter: {}", "{} counter: no"),
    ("Counter! {} rolls a d2 and deals {} damage.", "No counter from {} this time."),
)
_STATUSES = ("{} is now {}.", "{} gains {}", "[i]{}: {}[/i]")
_HP = (
    "HP: {0} {1}, {2} {3}",
    "{0} {1}/{4} | {2} {3}/{4}",
    "That leaves {0} on {1} and {2} on {3}.",
    "{0}: {1} HP\n{2}: {3} HP",
)


class Style:
    def __init__(self, rng):
        self.profile, self.heading, self.swing = map(rng.choice, (_PROFILES, _HEADINGS, _SWINGS))
        self.counter, self.status, self.hp = map(rng.choice, (_COUNTERS, _STATUSES, _HP))
        self.letters = rng.choice((4, None, None))
        self.rounds_a_post = rng.choice((1, 1, 2, 3))
        self.case = rng.choice((str, str, str.lower))

    def call(self, cat):
        return cat.name[: self.letters]


def write(battle, rng):
    style, board = Style(rng), Board(rng, [cat.account for cat in battle.cats])
    times = (START + timedelta(hours=hour) for hour in range(1000))
    board.post(STAFF, next(times), "\n".join(_profile(style, cat) for cat in battle.cats))
    for cat, other in (battle.cats, battle.cats[::-1]):
        board.play(cat.account, next(times), f"{cat.name} squared up to {other.name}.")
    for first in range(0, len(battle.log), style.rounds_a_post):
        rounds = battle.log[first : first + style.rounds_a_post]
        fault = next((turn.fault for turn in rounds if turn.fault), None)
        body = "\n\n".join(style.case(_round(style, battle, turn)) for turn in rounds)
        board.post(STAFF, next(times), body, fault, turn=True)
        cat = rng.choice(battle.cats)
        board.play(cat.account, next(times), board.voices[cat.account].story(cat.name, "the other cat"))
    board.post(STAFF, next(times), f"{battle.winner.name} wins!")
    return board.fixture("Trouble at the border", "proboards", "halcyon", (STAFF,))


def _profile(style, cat):
    ranks = {"strength": RANKS[cat.strength], "vitality": RANKS[cat.vitality]}
    return style.profile.format(name=cat.name, hp=cat.start, bonus=cat.bonus, mitigation=cat.vitality, **ranks)


def _round(style, battle, turn):
    lines = [style.heading.format(turn.number)]
    for swing in turn.swings:
        lines.append(_swing(style, battle, swing))
        if swing.counter is not None:
            lines.append(style.counter[not swing.counter].format(style.call(swing.target), swing.counter))
    lines += [style.status.format(style.call(cat), status) for cat, status in turn.gained]
    figures = [part for cat, hp in turn.hp.items() for part in (style.call(cat), hp)]
    return "\n".join([*lines, style.hp.format(*figures, battle.cats[0].start)])


def _swing(style, battle, swing):
    factor = (1, 2, battle.stacked)[len(swing.doublers)]
    doubling = f", x{factor} for {' and '.join(swing.doublers)}," if swing.doublers else ""
    names = {"cat": style.call(swing.cat), "target": style.call(swing.target)}
    when = {"early": doubling if swing.doubled_early else "", "late": "" if swing.doubled_early else doubling}
    # The forum's own d5 cannot show a 6.
    pattern = style.swing if swing.die <= 5 else style.swing.replace("[roll=1d5]{die}[/roll]", "rolls {die}")
    return pattern.format(**vars(swing) | names | when, raw=swing.die + swing.bonus)
