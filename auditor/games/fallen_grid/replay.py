"""Walks a Fallen Grid thread: introductions first, then each turn through every check."""

from collections.abc import Sequence

from auditor.games.fallen_grid import attacks, bookkeeping, budget, health, notes, opening, order, pool, power
from auditor.games.fallen_grid.actions import Action, read_actions
from auditor.games.fallen_grid.effects import KNOWN, Effect, read_effect
from auditor.games.fallen_grid.layout import Layout, lay_out
from auditor.games.fallen_grid.state import Battle, Boon, Combatant, Turn
from auditor.games.fallen_grid.stats import STAT_NAMES, read_stats
from auditor.reading.claims import WORD, ReadPost, Span
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket, Gain
from auditor.replay.ledger import Life
from auditor.replay.roster import Roster
from auditor.results import Fact, Origin, Stat, UnknownAbility, Verdict
from auditor.site import Site, Technique
from auditor.thread import Line

_FEWEST_STATS = 4  # to take an account for a fighter


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    def fights(post: ReadPost) -> bool:
        stats, _ = read_stats(lay_out(post, introduction=True).stat_block, None)
        rolls_to_hit = any(roll.sides == 100 for roll in post.post.rolls)
        return len(stats) >= _FEWEST_STATS and "hp" in stats or (rolls_to_hit and not roster.is_staff(post.post))

    fighters: set[str] = set()
    for post in posts:
        if post.post.account not in fighters and fights(post):
            fighters.add(post.post.account)
    roster.cast(post for post in posts if post.post.account in fighters)


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    if not roster.characters:
        return
    table = {_key(technique.name): _listed_effect(technique, site) for technique in site.techniques}
    fighters = {
        one.account: Combatant(one, Life(one.name, one.author), abilities=dict(table)) for one in roster.characters
    }
    battle = Battle(Bout(docket, docket.posts[0], site.pins), list(fighters.values()), _is_life_or_death(docket))
    for post in docket.posts:
        if post in docket.after_gap:
            _forget(battle)
        if fighter := fighters.get(post.post.account):
            _play(battle, fighter, post)
    for fighter in battle.joined:
        opening.note_omissions(battle, fighter)
    if battle.turns.taken:
        _end(battle)


def _key(name: str) -> str:
    words = WORD.findall(name.casefold())
    return "_".join(words) if "_".join(words) in KNOWN else " ".join(words)


def _listed_effect(technique: Technique, site: Site) -> Effect:
    line = Reader(load_vocabulary("fallen-grid", site.labels)).line(Line(technique.effect))
    effect = read_effect([line.whole], attack=technique.kind == "attack")
    effect.costs = effect.costs if technique.cost is None else (technique.cost,)
    effect.dice, effect.range, effect.limit = technique.dice, technique.range, technique.uses
    effect.turns = 0 if technique.reactive and effect.turns is None else effect.turns
    effect.takes, effect.listed = technique.action, True
    return effect


def _is_life_or_death(docket: Docket) -> bool:
    """The title decides; failing that, whichever the opening posts speak of."""
    title = Reader(load_vocabulary("fallen-grid")).line(Line(docket.thread.title)).whole
    if title.says("life_or_death") != title.says("spar"):
        return title.says("life_or_death")
    said = [span for post in docket.posts[:5] for span in post.saying("life_or_death", in_story=True)]
    sparring = any(post.says("spar", in_story=True) for post in docket.posts[:5])
    return sum(not span.clause.says("negation") for span in said) > sparring


def _play(battle: Battle, fighter: Combatant, post: ReadPost) -> None:
    layout = lay_out(post, introduction=False)
    actions = read_actions(layout, fighter.abilities)
    stats, maxima = read_stats(layout.stat_block, fighter.name)
    labelled = any(action.part.slot or action.part.reactive for action in actions)
    labelled |= any(
        span.find("SLOT") and span.says("unused") and not span.line.aside and not span.says("ability_kind")
        for span in layout.remarks
    )
    attacking = any(swing.damage for action in actions for swing in action.swings)
    if not fighter.turns and not _has_begun(battle, fighter, actions, labelled=labelled, attacking=attacking):
        layout = lay_out(post, introduction=True)
        actions = read_actions(layout, fighter.abilities)
        already = (
            fighter.initiative is not None and "hp" in fighter.opening and len(battle.joined) == len(battle.fighters)
        )
        fighter.may_have_had_turn |= already and any(not line.mechanical and not line.aside for line in post.lines)
        opening.introduce(battle, fighter, post, layout, actions, *read_stats(layout.stat_block, fighter.name))
    elif (
        labelled
        or attacking
        or ("hp" in stats and any(not line.mechanical for line in post.lines))
        or (
            fighter.pending
            and (
                layout.taken
                or "hp" in stats
                or not all(line.aside for line in post.lines)
                and any(claim.meaning("STAT") == "hp" for claim in post.claims())
            )
            and not (post.says("correction") and all(line.mechanical for line in post.lines))
        )
    ):
        turn = Turn(post, fighter, layout, actions, stats, dict(fighter.shown), fighter.power, battle.foes_of(fighter))
        _take_turn(battle, turn, maxima)
    elif post.post.rolls:
        _extra_roll(battle, fighter, post)
    elif post.says("correction"):
        # The next turn may follow from a figure that this post puts right.
        temps = {temp for _, temp in fighter.possible_hp}
        fighter.possible_hp += [
            (number, temp)
            for number in sorted(post.numbers)
            for temp in temps
            if fighter.possible_hp and "hp" in post.words
        ]
    _label_rolls(battle, post, actions, introduction=battle.docket.records[post].opening)
    leaves = [span for span in post.saying("leaving", in_story=not post.post.rolls) if not span.clause.says("negation")]
    if leaves and not battle.life_or_death and fighter.turns and not attacking:
        fighter.life.left = not any(
            later.post.account == post.post.account and later.post.rolls for later in battle.docket.posts[post.number :]
        )


def _has_begun(
    battle: Battle, fighter: Combatant, actions: Sequence[Action], *, labelled: bool, attacking: bool
) -> bool:
    """Whether this is the fighter's first turn, rather than more of the introduction."""
    if fighter.introduced_in is None:
        return bool(battle.docket.after_gap) and (labelled or attacking)
    starting = any(
        swing.accuracy and not swing.damage and not action.part.slot for action in actions for swing in action.swings
    )
    return (attacking or labelled or bool(fighter.pending)) and not (starting and fighter.initiative is None)


def _extra_roll(battle: Battle, fighter: Combatant, post: ReadPost) -> None:
    """Dice in a post that is no turn, such as damage that was forgotten."""
    battle.docket.cannot_follow(post, "This post has dice, and no action was found for them.")
    for attack in (attack for foe in battle.foes_of(fighter) for attack in foe.pending if attack.attacker is fighter):
        attack.damages = ()


def _take_turn(battle: Battle, turn: Turn, maxima: dict[str, int]) -> None:
    fighter, post, docket = turn.fighter, turn.post, battle.docket
    fighter.introduced_in = fighter.introduced_in or post
    if fighter.life.out or (battle.bout.sides.decided([one.life for one in battle.joined]) and not fighter.pending):
        if fighter.life.down and fighter.fell_in and any(action.swings for action in turn.actions):
            message = f"{fighter.name} fell to 0 HP in post {fighter.fell_in.number}, and attacks again."
            docket.report(
                post,
                Verdict.QUESTION,
                "FG-54",
                message,
                [action.span for action in turn.actions if action.swings],
                gain=Gain(fighter.name),
                once=fighter,
            )
            turn.void = True
            attacks.make_attacks(battle, turn, optional=True)
        return
    docket.records[post].turn = True
    order.take_turn(battle, turn)
    fighter.turns += 1
    fighter.shown |= {name: stated.value for name, stated in turn.stats.items()}
    _activate(battle, turn)
    power.adopt(fighter, turn.stats)
    notes.apply_notes(battle, turn)
    bookkeeping.check_stats(battle, turn, maxima)
    health.settle(battle, turn)
    power.check_power(battle, turn)
    pool.check_pool(battle, turn)
    if fighter.life.down:
        fighter.fell_in = post
    else:
        budget.check_first_turn(battle, turn)
        budget.check_budget(battle, turn)
        budget.check_action_types(battle, turn)
        budget.check_uses(battle, turn)
        budget.check_stacks(battle, turn)
        budget.check_fleeing(battle, turn)
    attacks.make_attacks(battle, turn, optional=fighter.life.down)
    bookkeeping.note_omissions(battle, turn)
    for name, stated in turn.stats.items():
        docket.read(post, STAT_NAMES.get(name, "Battle Power"), stated.span)


def _activate(battle: Battle, turn: Turn) -> None:
    """Puts this turn's abilities in force, and remembers how they were described."""
    fighter, post, docket = turn.fighter, turn.post, battle.docket
    opening.learn_abilities(battle, fighter, post, [*turn.layout.remarks, *turn.layout.effects])
    for action in turn.actions:
        for span in action.part.spans:
            docket.read(post, "unused action" if action.idle else action.name or "an attack", span)
    workings = [
        span
        for span in turn.layout.remarks
        if fighter.pending and any(token.meaning in ("dr", "temp", "damage") for token in span.tokens)
    ]
    for span in (*turn.layout.taken, *workings, *turn.layout.effects):
        docket.read(post, "effects in force" if span in turn.layout.effects else "damage taken", span)
    for action in turn.deeds:
        if action.key and not action.effect.listed:
            fighter.abilities[action.key] = action.effect
        if not action.swings:
            if action.part.reactive and action.effect.turns is None:
                action.effect.turns = 0
            fighter.boons = [boon for boon in fighter.boons if boon.name != action.label]
            fighter.boons.append(Boon(action.name or "An ability", action.effect, action.span, fighter.turns))
            docket.lock(post, Fact(f"use of {action.label}", "used", "FG-27", action.span.excerpt, guards_adding=True))
        if action.effect.vague and action.name:
            docket.unknown_abilities.setdefault(
                (fighter.name, action.name), UnknownAbility(action.name, fighter.name, post.post.id)
            )
        _check_owned(battle, turn, action)
    used = {action.technique for action in turn.deeds}
    for span in (*turn.layout.taken, *turn.layout.remarks):
        # A reaction is sometimes named only where the damage is added up.
        for token in (
            token
            for token in span.tokens
            if token.meaning in ("deflect", "rapid_movement") and token.meaning not in used
        ):
            if not Span(span.line, token.start, token.end).clause.says("negation"):
                fighter.boons.append(Boon(token.text.title(), KNOWN[token.meaning], span, fighter.turns))
                fighter.possible_pool = []


def _check_owned(battle: Battle, turn: Turn, action: Action) -> None:
    sheet = turn.fighter.character.sheet
    owned = {_key(name) for name in sheet.abilities or ()} if sheet else set()
    if (
        sheet
        and sheet.abilities is not None
        and action.key
        and not action.technique
        and not any(set(action.key.split()) <= set(name.split()) for name in owned)
    ):
        message = f"{action.name} is not on {turn.fighter.name}'s sheet."
        battle.docket.report(
            turn.post,
            Verdict.QUESTION,
            "FG-29",
            message,
            [action.span],
            gain=Gain(turn.fighter.name),
            once=(turn.fighter, action.key),
        )


def _label_rolls(battle: Battle, post: ReadPost, actions: Sequence[Action], *, introduction: bool) -> None:
    """Says what each of the forum's rolls is for, so that two copies can show labels that moved."""
    labels = {}
    for action in actions:
        for die in action.dice:
            purpose = "accuracy" if die.dice.roll.sides == 100 else "damage"
            labels[id(die.dice.roll)] = (
                "starting roll" if introduction else f"{action.name} {purpose}".casefold() if action.name else ""
            )
    battle.docket.records[post].roll_labels = [labels.get(id(roll), "") for roll in post.post.rolls]


def _forget(battle: Battle) -> None:
    """After a missing page, the next figures have to be taken as written."""
    for fighter in battle.fighters:
        fighter.possible_hp, fighter.possible_pool, fighter.pending, fighter.power = [], [], [], None
        fighter.may_have_had_turn, fighter.initiative = True, None
    battle.turns.taken.clear()


def _end(battle: Battle) -> None:
    lives = [fighter.life for fighter in battle.joined]
    if waiting := [fighter.name for fighter in battle.joined if fighter.pending and not fighter.life.out]:
        battle.docket.limit(
            f"The last attacks on {' and '.join(waiting)} have no reply yet, and are not in the HP shown."
        )
    fighters = [fighter.life.result(_stats(fighter)) for fighter in battle.joined]
    battle.bout.close("Life or Death" if battle.life_or_death else "spar", fighters, *battle.bout.sides.result(lives))


def _stats(fighter: Combatant) -> list[Stat]:
    sheet = fighter.character.sheet.stats if fighter.character.sheet else {}
    return [
        Stat(
            label,
            str(fighter.opening[name]),
            Origin.SHEET if sheet.get(name) == fighter.opening[name] else Origin.DECLARED,
        )
        for name, label in STAT_NAMES.items()
        if name in fighter.opening
    ]
