"""Decides what each figure in a post is: HP, damage, a heal, a counter or only rule text."""

from auditor.games.hivestuck.figures import Figures, stands_alone
from auditor.games.hivestuck.sorting_damage import sort_damage
from auditor.games.hivestuck.sorting_hp import may_count_uses, sort_level
from auditor.games.hivestuck.whose import LEVELS, SELF, Viewpoint, subject_of
from auditor.games.hivestuck.words import first_type
from auditor.reading.claims import Claim, ReadPost
from auditor.replay.bout import Stated


def read_figures(post: ReadPost, view: Viewpoint) -> Figures:
    figures = Figures(knocked_out=[Stated(0, span, sure=False) for span in post.saying("knocked_out")])
    faces = (post.post.roll.faces or ()) if post.post.roll else ()
    for claim in post.claims():
        worth_reading = claim.line.mechanical or claim.kind in ("dealt", "level")
        if not worth_reading or _is_rule_text(claim) or _is_counter(claim, view):
            continue
        whose = subject_of(claim, view)
        if _heals_a_pronoun(claim):
            figures.heals.append(Stated(claim.amount.value, claim, stands_alone(claim)))
        elif _points_at_a_target(claim, view):
            figures.either_way.append(Stated(claim.amount.value, claim))
        elif _follows_the_word_hit(claim) and claim.amount.value not in faces:
            figures.dealt.append(Stated(claim.amount.value, claim))
        elif claim.kind in LEVELS:
            sort_level(claim, whose, view, figures)
        elif claim.kind in ("dealt", "taken", "damage"):
            sort_damage(claim, whose, view, figures)
        elif claim.kind == "maximum" and whose in (None, SELF):
            figures.max_hp.append(Stated(claim.amount.value, claim))
        elif claim.kind == "heal":
            figures.heals.append(Stated(claim.amount.value, claim, stands_alone(claim)))
        elif claim.kind == "miss" and whose in (None, SELF):
            figures.misses.append(claim)
    return figures


def _heals_a_pronoun(claim: Claim) -> bool:
    """As in "heals him 9" and "heals them for 9"."""
    is_amount = claim.kind == "number" or (claim.kind == "dealt" and claim.tokens[0].type == "FOR")
    return is_amount and first_type(claim.before[1:]) == "HEAL" and claim.line.is_cue(claim.before[0], "pronoun")


def _points_at_a_target(claim: Claim, view: Viewpoint) -> bool:
    """A clause that is just "4 -> Vex"."""
    if claim.kind != "number" or not claim.precedes("ARROW") or claim.amount.out_of or claim.amount.signed:
        return False
    tokens = [token for token in claim.clause.tokens if token.type not in ("LP", "RP")]
    return [token.type for token in tokens] == ["AMOUNT", "ARROW", "NAME"] and tokens[-1].meaning != view.name


def _follows_the_word_hit(claim: Claim) -> bool:
    """A sentence that is just "Hit, 6". Where that is one of the dice, it may be no more."""
    if claim.kind != "number" or not claim.follows("COMMA") or claim.amount.out_of or claim.amount.signed:
        return False
    types = [token.type for token in claim.sentence.tokens if token.type not in ("LP", "RP")]
    return types == ["HIT", "COMMA", "AMOUNT"]


def _is_rule_text(claim: Claim) -> bool:
    pasted = claim.kind not in ("hp", "number") and claim.sentence.says("rule_text")
    return pasted or claim.clause.opens_with("supposing")


def _is_counter(claim: Claim, view: Viewpoint) -> bool:
    """As in "Lucky Coin (adept agility B): 2 left"."""
    if claim.kind not in ("level", "number") or claim.find("AT", "TO"):
        return False
    return may_count_uses(claim, claim.cell if claim.cell.find("TIER") else claim.clause, view)
