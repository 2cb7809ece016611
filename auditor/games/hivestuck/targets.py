"""Whom an attack in a regular battle is for."""

from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import SUPPORTS
from auditor.games.hivestuck.words import first_type, places
from auditor.reading.claims import Span

_AIMING = ("TO", "AT", "HIT", "ATTACK", "MISS", "ARROW")


def find_targets(fight: Fight, turn: Turn) -> tuple[list[Troll], list[Troll]]:
    """Those whom the post names as its target, and everyone it could be for, the likeliest first."""
    troll = turn.troll
    others = [other for other in fight.others(troll) if other.protector is not troll]
    standing = [other for other in others if not other.life.down] or fight.others(troll)
    mentions = [
        (other, span)
        for span in places(turn.post.lines, "NAME", "LUSUS")
        if (other := _party(fight, span, troll)) and other in standing
    ]
    mentioned, foes = {other for other, _ in mentions}, fight.foes(troll)

    def unlikeliness(other: Troll) -> tuple[bool, ...]:
        return (
            fight.bout.sides.allied(troll.life, other.life),
            other not in mentioned,
            other not in foes,
            not other.joined,
        )

    likely = sorted(standing, key=unlikeliness)
    named = list(dict.fromkeys(other for other, span in mentions if _is_aimed_at(span, turn)))
    if len(named) > (2 if turn.dice == "4d6" else 1):
        return [], list(dict.fromkeys([*named, *likely]))
    return named, likely


def is_plainly_aimed(turn: Turn, target: Troll) -> bool:
    """Its name is the object of "hits" or "targets", or is in the words for the damage or touches them."""
    damage = [one.span for one in turn.figures.damage]
    for name in (span for span in places(turn.post.mechanics, "NAME") if span.names == [target.name]):
        beside = {*name.before[:1], *name.tokens, *name.after[:1]}
        touches = any(span.line is name.line and not beside.isdisjoint(span.tokens) for span in damage)
        if touches or name.follows("HIT", "ATTACK") or _follows_aiming(name):
            return True
    return False


def target_of_blow(turn: Turn, named: list[Troll], amount: int, place: int) -> list[Troll]:
    """Whom one blow of a split attack is for: the troll named beside its damage, or either."""
    giving = [stated for stated in turn.figures.damage if stated.value == amount]
    if len(giving) == 1:
        beside = [troll for troll in named if giving[0].span.clause.meaning("NAME") == troll.name]
        if beside:
            return beside
    return named[place:] + named[:place]


def with_shields(fight: Fight, targets: list[Troll]) -> list[Troll]:
    """A hit on a kid with no lusus may be taken by whoever shields it."""
    shields: list[Troll] = []
    for kid in targets:
        if kid.protector:
            shields.append(kid.protector)
        elif kid.is_lone_kid:
            shields += fight.others(kid)
    return list(dict.fromkeys([*(shield for shield in shields if not shield.life.down), *targets]))


def _party(fight: Fight, span: Span, attacker: Troll) -> Troll | None:
    if name := span.meaning("NAME"):
        return fight.trolls.get(name)
    kids = [other for other in fight.others(attacker) if other.has_fighting_lusus]
    return kids[0] if len(kids) == 1 and not attacker.is_kid else None


def _is_aimed_at(name: Span, turn: Turn) -> bool:
    """As in "hits Vex", "5 to Vex's lusus" or "Vex takes 5", but not "took 5 from Vex" or "blocks Vex's hit"."""
    before = first_type(name.before)
    possessive = name.text.endswith("'s") and not name.precedes("LUSUS")
    if not name.line.mechanical or before == "FROM" or possessive or _is_supported(name, turn):
        return False
    if _follows_aiming(name):
        return True
    if _is_handed_the_turn(name):
        return False
    claims = name.clause.claims()
    if any(one.span in claims for one in turn.figures.taken):
        return False
    dealing = [*(one.span for one in turn.figures.damage), *turn.figures.misses]
    return before in _AIMING or any(claim in dealing for claim in claims)


def _is_handed_the_turn(name: Span) -> bool:
    """As in "over to Vex" and "Vex is next"."""
    return any(name.start - cue.end == 1 or cue.start - name.end == 1 for cue in name.clause.saying("handing_over"))


def _follows_aiming(name: Span) -> bool:
    reach = 2 if name.follows("COLON") else 1
    return any(name.line.is_cue(token, "aiming") for token in name.before[:reach])


def _is_supported(name: Span, turn: Turn) -> bool:
    clause = name.clause
    supports = (turn.span(ability) for ability in turn.abilities(*SUPPORTS))
    in_support = any(span and span.line is clause.line and span.start == clause.start for span in supports)
    return in_support or clause.find("HEAL") is not None
