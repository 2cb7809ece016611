"""Decides whether damage was dealt or taken."""

from dataclasses import replace

from auditor.games.hivestuck.figures import LINKS, Figures, stands_alone
from auditor.games.hivestuck.whose import PARTIES, SELF, Viewpoint
from auditor.games.hivestuck.words import first_type
from auditor.reading.claims import Claim, Span
from auditor.reading.other_times import is_running_total
from auditor.replay.bout import Stated


def sort_damage(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    if _is_modifier(claim):
        return
    stated = _damage_figure(claim)
    if _is_recalled(claim) or is_running_total(claim):
        stated = replace(stated, sure=False)
    theirs = whose not in (None, SELF)
    if claim.kind == "taken":
        _sort_taken(claim, stated, whose, view, figures)
    elif _is_aimed_at_self(claim, view) or _comes_from_another(claim, view):
        figures.taken.append(stated)
    elif theirs and claim.find("DEALS", "FOR") and not claim.follows(*PARTIES, *LINKS):
        figures.taken.append(stated)  # as in "Vex hit him for 5"
    elif theirs and claim.find("DEALS"):
        figures.taken.append(replace(stated, sure=False))
    elif claim.kind == "damage":
        figures.either_way.append(replace(stated, sure=False) if claim.find("NONE") and not stated.value else stated)
    elif claim.clause.find("HEAL"):
        figures.heals.append(stated)
    elif claim.find("FOR") and not _ends_an_attack(claim, view):
        figures.either_way.append(stated)
    else:
        figures.dealt.append(stated)


def _ends_an_attack(claim: Claim, view: Viewpoint) -> bool:
    """As in "hits Vex for 5", and "Oro swung and hit it, for 5"."""
    if claim.clause.find("HIT", "ATTACK", "NAME", "ENEMY", "ABILITY"):
        return True
    if not claim.follows("COMMA") or len(claim.before) < 2:
        return False
    earlier = claim.line.span_of(claim.before[1]).clause
    strikes = earlier.says("hitting_someone")
    is_subject = [token.meaning for token in earlier.tokens[:1]] == [view.name]
    return strikes and is_subject and not earlier.find("FROM", "TAKES")


def _sort_taken(claim: Claim, stated: Stated, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    from_self = claim.find("FROM") is not None and claim.tokens[-1].meaning == view.name
    if from_self or whose not in (None, SELF):
        figures.dealt.append(stated)
    elif whose is None and claim.line.is_cue(claim.token_before, "pronoun"):
        # "He takes 5" may be about either troll.
        figures.taken.append(replace(stated, sure=False))
        figures.someone_takes.append(figures.taken[-1])
    else:
        figures.taken.append(stated)


def _is_recalled(claim: Claim) -> bool:
    """As in "So far: 4 damage, 3 damage". Damage taken is always from an earlier post."""
    if claim.kind == "taken" or not claim.line.may_say("recapping"):
        return False
    lead = Span(claim.line, claim.sentence.start, claim.start)
    return any(not cue.lead_up.tokens for cue in lead.saying("recapping")) and not lead.says("this_time")


def _is_modifier(claim: Claim) -> bool:
    """Tells "+1 DMG" and "-2 damage taken" from "took -2"."""
    amount = claim.amount
    plain_loss = amount.value <= 0 and claim.kind == "taken" and not claim.find("DAMAGE")
    return amount.percent or (amount.signed and not plain_loss)


def _damage_figure(claim: Claim) -> Stated:
    amount = claim.amount
    adds_up = not amount.concluded and min(amount.operands) >= 0 and amount.value >= max(amount.operands)
    if not adds_up:
        return Stated(abs(amount.value), claim, stands_alone(claim) and claim.line.mechanical)
    # "4 + 2" comes to 6, and the last term of "4 + 1 ongoing" is not part of the hit.
    following = first_type(claim.after)
    ongoing = amount.operands[-1] if following == "ONGOING" else 0
    return Stated(amount.value - ongoing, claim, following not in ("WORD", "FROM"))


def _is_aimed_at_self(claim: Claim, view: Viewpoint) -> bool:
    beyond = claim.after[1:2] if claim.precedes("TO") else []
    return any(token.type == "ME" or token.meaning == view.name for token in (*claim.tokens[1:], *beyond))


def _comes_from_another(claim: Claim, view: Viewpoint) -> bool:
    if not claim.precedes("FROM") or claim.find("DEALS"):
        return False
    return not any(token.text in view.ability_words or token.meaning == view.name for token in claim.after[1:2])
