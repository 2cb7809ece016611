"""Second wind: a d4 that may bring a troll back from 0 HP."""

from fractions import Fraction

from auditor.games.hivestuck import ambiguities, health, tables
from auditor.games.hivestuck.healing import share_of_maximum, too_few_trolls
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.support import Support
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.toll import totals
from auditor.replay.bout import Figure
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_QUADRANT_STEM = 4  # letters, enough to tell a moirail from a matesprit


def is_second_wind(fight: Fight, turn: Turn, support: Support | None) -> bool:
    if not turn.roll or turn.roll.sides != 4:
        return False
    falls = turn.troll.life.down or min(totals(fight, turn), default=1) <= 0
    if turn.post.says("second_wind", in_story=True):
        return falls or not (turn.troll.is_kid or support)
    return falls and not turn.troll.is_kid and not turn.abilities(Kind.SUPPORT_B, at_least=Strength.HINTED)


def roll_second_wind(fight: Fight, turn: Turn) -> None:
    troll, post = turn.troll, turn.post
    fight.turns.taken.append((troll, post))
    troll.just_revived = True
    succeeds = not tables.SECOND_WIND_FACES.isdisjoint(turn.faces)
    above_zero = [one for one in turn.figures.hp if one.value > 0]
    # A post written before the roll still says 0.
    stated = [one for one in above_zero if one.sure] or (above_zero if succeeds else turn.figures.hp)
    turn.figures.hp, turn.figures.loose = [], []
    health.settle(fight, turn, quietly=True)
    fight.docket.verified(post)
    if not troll.max_hp:
        fight.docket.skip(post, "Second wind was not checked, because the troll's maximum HP is not known.")
        return
    ruling = fight.bout.weigh(post, "HP", lambda ask: _revived(ask, turn), stated, floored=True)
    allowed = ruling.played <= 0 or _check_allowed(fight, turn)
    if allowed and not ruling.agrees:
        fight.bout.fault(post, ruling, "HS-47", "HP after second wind", fight.gain(troll, ruling.excess))
    if troll.life.down and (troll.life.corrected or 0) <= 0:
        troll.life.played = troll.life.corrected = 0
    troll.possible_hp, troll.wounds, troll.second_wind_spent = [ruling.played], [], True
    owed = -ruling.excess if allowed else -ruling.played
    fight.enter(post, troll, ruling.value.working, ruling.stated.value if ruling.stated else None, owed)
    fight.bout.ledger.act(post, troll.life, f"Second wind {'succeeds' if succeeds else 'fails'}", ruling.value.working)
    if ruling.played > 0:
        troll.fell_in = None


def _revived(ask: Ask, turn: Turn) -> Figure:
    successes = sum(face in tables.SECOND_WIND_FACES for face in turn.faces)
    if not successes:
        return Figure(Sum().plus(0, f"second wind fails on {' and '.join(map(str, turn.faces))}", Origin.DICE))
    half = share_of_maximum(ask, turn.troll, Fraction(1, 2), "half")
    partners = {span.text[:_QUADRANT_STEM] for span in turn.post.saying("romance")}
    several = successes > 1 or len(partners) > 1
    if several and ask.reading(ambiguities.SECOND_WIND_DICE) == ("each" if successes > 1 else "multiplied"):
        return Figure(half.plus(half.total, "second partner", Origin.RULE))
    return Figure(half)


def _check_allowed(fight: Fight, turn: Turn) -> bool:
    troll, partners = turn.troll, _partners_present(fight, turn)
    if too_few := too_few_trolls(fight):
        verdict, rule = too_few, "HS-44"
        message = f"Second wind is used in a battle of only {len(fight.trolls)} trolls."
    elif troll.second_wind_spent:
        romance = bool(fight.posts_saying("romance", in_story=True))
        verdict, rule = (Verdict.ERROR, "HS-45") if romance else (Verdict.QUESTION, "HS-46")
        message = f"{troll.name} has already rolled second wind in this battle."
    elif partners is not None and partners < len(turn.faces):
        verdict, rule = Verdict.QUESTION, "HS-45" if partners else "HS-43"
        message = f"{troll.name} rolls {turn.dice} for second wind, with {partners} of the sheet's partners here."
    else:
        if partners is None:
            fight.docket.limit("Whether a troll has a source of second wind is taken from its player's word.")
        return True
    fight.report(turn, verdict, rule, message, turn.post.saying("second_wind"))
    return False


def _partners_present(fight: Fight, turn: Turn) -> int | None:
    """None when no sheet lists the troll's partners."""
    sheet = turn.troll.profile.character.sheet
    if sheet is None or sheet.partners is None:
        return None
    present = {word for other in fight.others(turn.troll) for word in other.name.casefold().split()}
    return sum(not present.isdisjoint(partner.casefold().split()[:1]) for partner in sheet.partners)
