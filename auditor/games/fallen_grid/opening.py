"""Introductions: the stats that are frozen for the battle, disclosed abilities, and the Starting Roll."""

from collections.abc import Iterator, Sequence

from auditor.games.fallen_grid import power
from auditor.games.fallen_grid.actions import Action
from auditor.games.fallen_grid.effects import TOPICS, read_effect
from auditor.games.fallen_grid.layout import Layout
from auditor.games.fallen_grid.state import Battle, Boon, Combatant, sums_of
from auditor.games.fallen_grid.stats import STAT_NAMES, Stats
from auditor.reading.claims import WORD, ReadLine, ReadPost, Span
from auditor.replay.docket import Gain
from auditor.results import Fact, Verdict

OWED = ("fighting", "energy", "reflexes", "resilience", "hp", "pool", "melee", "ranged", "defense", "damage_mod", "dr")
_CONTINUING = ("activation", "effect", "limit", "cost", "duration")
_KINDS = frozenset(
    {"trait", "traits", "item", "items", "class", "feature", "passive", "gear", "equipment", "perk", "carrying"}
)


def introduce(
    battle: Battle,
    fighter: Combatant,
    post: ReadPost,
    layout: Layout,
    actions: Sequence[Action],
    stats: Stats,
    maxima: dict[str, int],
) -> None:
    docket = battle.docket
    docket.records[post].opening = True
    if stats or actions:
        fighter.introduced_in = fighter.introduced_in or post
    for name, stated in stats.items():
        if name in STAT_NAMES:
            fighter.opening[name] = fighter.baseline[name] = fighter.shown[name] = stated.value
            docket.read(post, STAT_NAMES[name], stated.span)
            docket.lock(
                post, Fact(f"opening {STAT_NAMES[name]}", str(stated.value), "FG-08", stated.span.excerpt, True)
            )
    fighter.maxima |= maxima
    power.adopt(fighter, stats)
    if fighter.power:
        fighter.opening["base_bp"] = fighter.power.base
    if "hp" in stats:
        fighter.life.start = None
        fighter.life.begin(stats["hp"].value)
        fighter.possible_hp = [(stats["hp"].value, fighter.shown.get("temp", 0))]
    fighter.possible_pool = [stats["pool"].value] if "pool" in stats else fighter.possible_pool
    learn_abilities(
        battle,
        fighter,
        post,
        [*layout.remarks, *layout.effects, *(span for span in layout.taken if span.says("ability_kind"))],
    )
    _check_sheet(battle, fighter, post, stats)
    _check_rolls(battle, fighter, post, actions)


def learn_abilities(battle: Battle, fighter: Combatant, post: ReadPost, spans: Sequence[Span]) -> None:
    """Notes each ability that the fighter describes outside an action. It may be in force from now on."""
    for description in _descriptions(post, spans):
        effect, name = read_effect(description), _ability_name(description[0])
        key = " ".join(WORD.findall(name.casefold()))
        declared = any(
            _KINDS & set(span.words) and not span.says("negation") and not span.find("NONE") for span in description
        )
        if key in fighter.abilities and effect.limit:
            fighter.abilities[key].limit = effect.limit
        if fighter.turns and (
            key in fighter.abilities
            or not declared
            and not (effect.regen or effect.heal or effect.extra_action or effect.first_turn)
        ):
            continue
        known = fighter.abilities.get(key)
        if declared and not effect.does_something and known is None and name:
            effect.vague = TOPICS
        elif not declared:
            effect.vague = frozenset()
            effect.first_turn &= not any(
                {"giving", "give", "yield", "yielding", "pass", "take", "takes"} & set(span.words)
                for span in description
            )
        effect = effect.over(known)
        if effect.does_something:
            activated = any(span.find("SLOT", "REACTIVE") for span in description) and not effect.extra_action
            fighter.abilities[key] = effect
            if not activated:
                fighter.boons.append(Boon(name or "An ability", effect, description[0]))
            for span in description:
                battle.docket.read(post, "an ability's description", span)


def _descriptions(post: ReadPost, spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Groups sentences by line, keeping "Effect:" and "Limit:" lines with the name above them."""
    groups: dict[ReadLine, list[Span]] = {}
    head: ReadLine | None = None
    for span in sorted(spans, key=lambda span: (post.lines.index(span.line), span.start)):
        if not (span.line.whole.words[:1] and span.line.whole.words[0] in _CONTINUING and head):
            head = span.line
            above = post.lines[post.lines.index(head) - 1]
            if head.whole.words[:1] and head.whole.words[0] in _CONTINUING and above not in groups:
                groups[head] = [above.whole]
        groups.setdefault(head, []).append(span)
    yield from groups.values()


def _ability_name(span: Span) -> str:
    """The first run of words that are not jargon."""
    line, run = span.line, []
    for word in WORD.finditer(line.plain, span.start, span.end):
        jargon = (
            word[0] in _KINDS
            or word[0] in line.vocabulary.stop_words
            or word[0] in ("skill", "ongoing", "active", "carrying")
        )
        if run and (
            line.plain[run[-1].end() : word.start()] not in (" ", "-")
            or jargon
            and not line.source.text[word.start()].isupper()
            or len(run) == 4
        ):
            break
        run += [word] if run or not jargon else []
    return line.source.text[run[0].start() : run[-1].end()] if run else ""


def _check_sheet(battle: Battle, fighter: Combatant, post: ReadPost, stats: Stats) -> None:
    sheet = fighter.character.sheet
    if sheet is None:
        battle.docket.limit("Opening stats and abilities are as the players declare them: no sheet was supplied.")
        return
    above = {name: stats[name] for name, value in sheet.stats.items() if name in stats and stats[name].value > value}
    if above:
        listing = ", ".join(f"{STAT_NAMES[name]} {one.value} for {sheet.stats[name]}" for name, one in above.items())
        rule = "FG-58" if above.keys() <= {"bp", "base_bp"} else "FG-04"
        message = f"The introduction is above the sheet: {listing}."
        battle.docket.report(
            post, Verdict.QUESTION, rule, message, [one.span for one in above.values()], gain=Gain(fighter.name)
        )
    for name in sheet.stats.keys() & STAT_NAMES.keys() - fighter.baseline.keys():
        fighter.baseline[name] = sheet.stats[name]


def _check_rolls(battle: Battle, fighter: Combatant, post: ReadPost, actions: Sequence[Action]) -> None:
    docket, name = battle.docket, fighter.name
    attacks = [action for action in actions if any(swing.damage for swing in action.swings)]
    rolls = [die for action in actions if action not in attacks for die in action.dice if die.dice.roll.sides == 100]
    if attacks:
        docket.report(
            post, Verdict.ERROR, "FG-01", f"{name} attacks in the introduction.", [attacks[0].span], gain=Gain(name)
        )
        for other in (other for other in battle.fighters if other is not fighter):
            other.afflicted = other.was_attacked = True
    for die in rolls:
        docket.read(post, "Starting Roll", die.span)
        tied = any(
            other.initiative == fighter.initiative for other in battle.joined if other is not fighter
        ) or post.says("tie")
        bonus = (die.total or 0) - (die.natural or 0)
        effects = fighter.passives()
        explained = (
            bonus <= 0
            or bonus in sums_of(effect.starting_bonus for effect in effects)
            or any("actions" in effect.vague for effect in effects)
        )
        if fighter.initiative is not None and not tied:
            docket.report(
                post, Verdict.QUESTION, "FG-06", f"{name} makes a second Starting Roll.", [die.span], gain=Gain(name)
            )
        elif not explained and not (die.span.sentence.says("ability_kind") or bonus in post.numbers):
            message = f"{name} adds {bonus} to the Starting Roll, and discloses nothing that gives it."
            docket.report(
                post, Verdict.ERROR, "FG-05", message, [die.span], gain=Gain(name, f"{bonus} on the Starting Roll")
            )
        elif not die.dice.forum and not docket.thread.transcript and any(other.rolls for other in docket.thread.posts):
            docket.report(
                post,
                Verdict.QUESTION,
                "FG-33",
                "The Starting Roll is typed, with no roll by the forum.",
                [die.span],
                gain=Gain(name),
            )
        unadded = 0 if bonus else sum(effect.starting_bonus for effect in effects)
        fighter.initiative = (
            None if die.total is None or (tied and fighter.initiative is not None) else die.total + unadded
        )


def note_omissions(battle: Battle, fighter: Combatant) -> None:
    missing = [STAT_NAMES[name] for name in OWED if name not in fighter.opening]
    if missing and fighter.introduced_in:
        message = f"These were not found in {fighter.name}'s introduction: {', '.join(missing)}."
        battle.docket.report(fighter.introduced_in, Verdict.NOTE, "FG-03", message)
