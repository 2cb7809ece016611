"""Which abilities a fighter has in force: from the site's table, a sheet, descriptions and this turn's actions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.games.fallen_grid.doubts import query
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.descriptions import read_effect
from auditor.games.fallen_grid.reading.effects import KNOWN, TOPICS, Effect
from auditor.games.fallen_grid.reading.naming import ability_name, key_of, title_of
from auditor.games.fallen_grid.reading.words import affirmed, any_says, is_capital
from auditor.games.fallen_grid.state import Battle, Boon, Combatant, Turn
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.reader import Reader
from auditor.reading.tokens import Token
from auditor.reading.vocabulary import load_vocabulary
from auditor.results import Fact, UnknownAbility
from auditor.site import Site, Technique
from auditor.thread import Line


def site_table(site: Site) -> dict[str, Effect]:
    reader = Reader(load_vocabulary("fallen-grid", site.labels))
    return {key_of(technique.name): _listed_effect(technique, reader) for technique in site.techniques}


def _listed_effect(technique: Technique, reader: Reader) -> Effect:
    effect = read_effect([reader.line(Line(technique.effect)).whole], attack=technique.kind == "attack")
    if technique.cost is not None:
        effect.costs = (technique.cost,)
    if technique.reactive and effect.turns is None:
        effect.turns = 0
    if technique.dice:
        rolled = read_effect([reader.line(Line(technique.dice)).whole], attack=True)
        effect.dice, effect.dice_bonus, effect.extra_dice = rolled.dice, rolled.dice_bonus, rolled.extra_dice
    return replace(effect, range=technique.range, limit=technique.uses, takes=technique.action, listed=technique.kind)


def grant_from_sheet(fighter: Combatant) -> None:
    """A passive on the sheet is in force though the thread never names it."""
    sheet = fighter.character.sheet
    for name in (sheet.abilities or ()) if sheet else ():
        effect = fighter.abilities.get(key_of(name))
        if effect and (effect.takes == "passive" or (effect.takes is None and effect.listed in ("trait", "item"))):
            fighter.grant(Boon(name, effect, None))


def learn(battle: Battle, turn: Turn, spans: Sequence[Span]) -> None:
    """Notes each ability that the fighter describes outside an action. It may be in force from now on."""
    fighter = turn.fighter
    for description in _descriptions(turn.post, spans):
        name = ability_name(description[0])
        effect = _newly_described(fighter, name, description)
        if effect is None or not effect.does_something:
            continue
        fighter.abilities[key_of(name)] = effect
        needs_action = any(span.find("SLOT", "REACTIVE") for span in description) and not effect.extra_action
        if not needs_action:
            fighter.grant(Boon(name or "An ability", effect, description[0]))
        for span in description:
            battle.docket.read(turn.post, "an ability's description", span)


def _newly_described(fighter: Combatant, name: str, description: Sequence[Span]) -> Effect | None:
    effect, known = read_effect(description), fighter.abilities.get(key_of(name))
    if known and not known.listed and effect.limit:
        known.limit = effect.limit
    declared = any(map(_declares, description))
    # Once the battle is on, a remark is far more often a working than a new ability.
    if not declared and any_says(description, "outcome"):
        effect.extra_action = False  # "the second Strike misses"
    telling = effect.regen or effect.heal or effect.extra_action or effect.first_turn
    if fighter.turns and (known or not (declared or telling)):
        return None
    if not declared:
        first_turn = effect.first_turn and any_says(description, "permitting") and not any_says(description, "yielding")
        effect = replace(effect, vague=frozenset(), unclear=False, first_turn=first_turn)
    elif name and not known and not effect.does_something:
        effect.vague = TOPICS
    return effect.over(known)


def _declares(span: Span) -> bool:
    """Tells "Trait: Ambusher (I do not wait)" from "Traits: none" and "no gear that matters"."""
    named = span.line.vocabulary.cue("possession").search(span.line.plain, span.start, span.end)
    if named is None:
        return False
    rest = Span(span.line, named.end(), span.end)
    is_field = any(token.type in ("COLON", "DASH") for token in rest.tokens[:1])
    lead = Span(span.line, span.start, rest.tokens[:2][-1].end) if is_field else span
    return not lead.says("negation") and not lead.find("NONE")


def _descriptions(post: ReadPost, spans: Sequence[Span]) -> Iterable[list[Span]]:
    """Groups sentences by line, keeping "Effect:" and "Limit:" lines with the name above them."""
    place = {line: at for at, line in enumerate(post.lines)}
    groups: dict[ReadLine, list[Span]] = {}
    head: ReadLine | None = None
    for span in sorted(spans, key=lambda span: (place[span.line], span.start)):
        above = post.lines[max(0, place[span.line] - 1)]
        if not span.line.whole.opens_with("field_name"):
            head = span.line
        elif head is None or groups[head][-1].line not in (span.line, above):
            head = span.line
            groups[head] = [] if above.whole.amounts else [above.whole]
        groups.setdefault(head, []).append(span)
    return groups.values()


def activate(battle: Battle, turn: Turn) -> None:
    """Puts this turn's abilities in force, and remembers how they were described."""
    fighter, docket = turn.fighter, battle.docket
    learn(battle, turn, [*turn.layout.remarks, *turn.layout.effects])
    for action in turn.deeds:
        if action.effect.vague == TOPICS and (described := fighter.abilities.get(action.key)):
            action.effect = action.effect.over(described)  # its description is in this same post
        if action.key and not action.effect.listed:
            fighter.abilities[action.key] = action.effect
        if action.swings:
            _grant_rider(fighter, action)
        else:
            _grant_use(turn, action)
            fact = Fact(f"use of {action.label}", "used", "FG-27", action.span.excerpt, guards_adding=True)
            docket.lock(turn.post, fact)
        if action.name and (action.effect.vague or action.effect.unclear):
            unknown = UnknownAbility(action.name, fighter.name, turn.post.post.id)
            docket.unknown_abilities.setdefault((fighter.name, action.name), unknown)
        _check_owned(battle, turn, action)
    _grant_unlisted_reactions(turn)


def _grant_use(turn: Turn, action: Action) -> None:
    fighter, effect = turn.fighter, action.effect
    if action.part.reactive and effect.turns is None:
        effect = replace(effect, turns=0)
    if effect.turns == 0 and effect.protects and not (fighter.pending or action.part.reactive):
        effect = replace(effect, turns=1)  # a guard raised in advance is for the next attack
    if effect.transforms:
        effect = replace(effect, vague=effect.vague - {"actions"})
    name = action.name or "An ability"
    fighter.grant(Boon(name, effect, action.span, fighter.turns))
    # With three or more in the battle, it may be for a friend.
    friends = turn.foes if any_says(action.spans, "allies") else turn.named_foes(action)
    if len(turn.foes) > 1 and not action.technique and not action.part.reactive:
        for friend in friends:
            gift = Effect(vague=TOPICS, turns=None if effect.turns is None else effect.turns + 1)
            friend.grant(Boon(f"{fighter.name}'s {name}", gift, action.span, friend.turns + 1))


def _grant_rider(fighter: Combatant, action: Action) -> None:
    """What an attack does for its maker may come a turn later, once the target has said whether it hit."""
    effect = action.effect
    if effect.protects or effect.vague:
        guards = {stat: amount for stat, amount in effect.boosts.items() if stat in ("defense", "dr")}
        vague = effect.vague | {"hp"} if effect.heal or effect.temp else effect.vague
        rider = Effect(boosts=guards, vague=vague, turns=effect.turns or 1)
        fighter.grant(Boon(action.name or "An attack", rider, action.span, fighter.turns))


def _grant_unlisted_reactions(turn: Turn) -> None:
    """A reaction is sometimes named only where the damage is added up, or with its capital in the story."""
    unlisted = {"deflect", "rapid_movement"} - {action.technique for action in turn.deeds}
    story = [line.whole for line in turn.post.lines if not line.mechanical and turn.fighter.pending]
    for span in (*turn.layout.taken, *turn.layout.remarks, *story):
        for token in affirmed(span, *unlisted):
            if not span.line.mechanical and not _is_by_name(span, token):
                continue
            turn.fighter.grant(Boon(title_of(token.meaning), KNOWN[token.meaning], span, turn.fighter.turns))
            turn.fighter.possible_pool = []


def _is_by_name(span: Span, token: Token) -> bool:
    """Tells "a quick Deflect" from "he deflects it" and "she tries to deflect"."""
    if not span.line.caseless:
        return token.start > 0 and is_capital(span, token)
    return token.text == title_of(token.meaning).lower() and not span.line.span_of(token).follows("TO")


def _check_owned(battle: Battle, turn: Turn, action: Action) -> None:
    fighter, sheet = turn.fighter, turn.fighter.character.sheet
    if sheet is None or sheet.abilities is None or action.technique or not action.key:
        return
    if not any(set(action.key.split()) <= set(key_of(name).split()) for name in sheet.abilities):
        message = f"{action.name} is not on {fighter.name}'s sheet."
        query(battle, turn, "FG-29", message, [action.span], (fighter, action.key))
