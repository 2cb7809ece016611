"""Who attacks whom."""

from collections.abc import Sequence

from auditor.games.termina.attacks import OUTCOMES, Attack
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.items import Item, kind_at
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import within_limits
from auditor.reading.claims import ReadPost

AIMS = ("TARGET", "AT", "VS", "ON", "FOR", "TO")
VERBS = ("ATTACKS", "ROLLS", "FIRES")


def notice_attacker(fight: Fight, post: ReadPost, items: Sequence[Item]) -> None:
    """An attack that names nobody may have been announced: "Ada goes first", or a bot's throw headed "Ada attacks"."""
    names = [at for at, item in enumerate(items) if item.kind == "NAME" and item.meaning in fight.warriors]
    if (roll := post.post.roll) and roll.dice == "3d6" and roll.total:
        subjects = [fight.warriors[items[at].meaning] for at in names if kind_at(items, at - 1) not in AIMS]
        fight.rolled_for = {roll.total: subjects[0]} if len(subjects) == 1 else {}
    for name in (items[at] for at in names if not fight.blows):
        if name.span.clause.says("goes_first") and len(name.span.clause.names) == 1:
            fight.opener = fight.warriors[name.meaning]


def blow_of(fight: Fight, post: ReadPost, attack: Attack) -> Blow | None:
    names = [at for at, item in enumerate(attack.head) if item.kind == "NAME" and item.meaning in fight.warriors]
    subjects = [at for at in names if not _is_aimed_at(attack.head, at)]
    acting = [at for at in subjects if _has_verb(attack.head, at) or _is_agent(attack.head, at)]
    chosen = (acting[-1:] or subjects[:1]) if len({attack.head[at].meaning for at in subjects}) > 1 else subjects[:1]
    attacker = fight.warriors[attack.head[chosen[0]].meaning] if chosen else None
    if (rolled_for := fight.rolled_for.pop(attack.total, None)) and not attacker:
        return Blow(post, attack, rolled_for, _target(fight, attack, rolled_for), named=True)
    in_story = sum(item.kind == "WORD" for item in attack.head[chosen[0] :]) > 3 if chosen else True
    again = fight.blows and not chosen and any(item.span.says("tie_rerolled") for item in attack.head)
    due = fight.blows[-1].attacker if again else _next_up(fight)
    named = attacker is not None and (not in_story or attacker is due or bool(acting))
    if not named and due and (attacker is None or fight.order_known):
        attacker = due
    if names and not subjects and len(fight.warriors) == 2 and _follows_a_subject(attack.head, names[0]):
        attacker = fight.foe_of(fight.warriors[attack.head[names[0]].meaning])
    attacker = attacker or _opener(fight)
    if attacker is None:
        return None
    target = _target(fight, attack, attacker)
    in_passing = [at for at in names if kind_at(attack.head, at - 1) == "WORD"]
    if len(fight.warriors) > 2 and target and any(attack.head[at].meaning == target.name for at in in_passing):
        named = False  # "Bram backs up Cleo" names no target
    return Blow(post, attack, attacker, target, named)


def _has_verb(items: Sequence[Item], at: int) -> bool:
    """A label such as "Attack roll" under a heading belongs to the first name of the heading."""
    name = items[at]
    if kind_at(items, at + 1) in VERBS and name.beside(items[at + 1]):
        return True
    heading = [place for place, item in enumerate(items) if item.beside(name)]
    is_first = not any(items[place].kind == "NAME" for place in heading if place < at)
    return is_first and items[heading[-1]].kind == "NAME" and kind_at(items, heading[-1] + 1) in VERBS


def _is_agent(items: Sequence[Item], at: int) -> bool:
    return at > 0 and items[at - 1].span.says("done_by")


def _follows_a_subject(items: Sequence[Item], at: int) -> bool:
    """As in "the big one swings at Bram", whoever that is."""
    link = items[at - 1] if at > 1 and items[at - 2].beside(items[at]) else None
    aims = link is not None and (link.span.text in ("at", "attacks") or link.kind == "ARROW")
    return aims and items[at - 2].kind in ("WORD", "RACE", *VERBS) and kind_at(items, at + 1) not in VERBS


def _is_aimed_at(items: Sequence[Item], at: int) -> bool:
    if _follows_a_subject(items, at):
        return True
    if at > 1 and items[at - 2].kind == "NAME" and items[at - 1].span.text == "attacks":
        return items[at - 2].beside(items[at])
    lead = [item.kind for item in items[max(0, at - 5) : at] if item.kind not in ("COLON", "LP", "RP", "ES")]
    return bool(lead) and lead[-1] in AIMS and (lead[-1] in ("TARGET", "VS") or "NAME" in lead)


def _next_up(fight: Fight) -> Warrior | None:
    """In a duel, the one who did not attack last, unless that one has just given up a turn."""
    if not fight.blows or len(fight.warriors) != 2:
        return None
    switching = (warrior for warrior in fight.standing if warrior.switch and not warrior.switch.attacks)
    return fight.foe_of(next(switching, fight.blows[-1].attacker))


def _opener(fight: Fight) -> Warrior | None:
    """A duel's first attack, when it names nobody, goes to the one announced, or else to the higher ES."""
    if not fight.blows and (announced := fight.opener or fight.ambusher):
        return announced
    scores = {within_limits(one.start): one for one in fight.standing if one.start is not None and one.sure}
    plain_start = not fight.blows and not fight.surprise and not any(one.fleeing for one in fight.standing)
    return scores[max(scores)] if plain_start and len(fight.warriors) == len(scores) == 2 else None


def _target(fight: Fight, attack: Attack, attacker: Warrior) -> Warrior | None:
    if len(fight.warriors) == 2 and not fight.stranger:
        return next(warrior for warrior in fight.warriors.values() if warrior is not attacker)
    line = [item for item in attack.tail if item.span.line is attack.throw.span.line]
    result = next((at for at, item in enumerate(line) if item.kind in OUTCOMES), len(line))
    for items in ([*attack.head, *line[:result]], line):
        named = {fight.warriors.get(item.holds("NAME") or "") for item in items} - {None, attacker}
        if len(named) == 1:
            return named.pop()
    if fight.stranger:
        return None
    if foe := fight.foe_of(attacker):
        return foe
    # One who has been the target of everyone else has no other foe; for the rest it must be said.
    foes = {blow.target for blow in fight.recent if blow.attacker is attacker}
    foes |= {blow.attacker for blow in fight.recent if blow.target is attacker}
    standing = [foe for foe in foes if foe and not foe.fate]
    return standing[0] if len(standing) == 1 else None
