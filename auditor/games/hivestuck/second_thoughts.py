"""A later post that gives the usual damage in place of a figure that some reading would allow."""

from auditor.games.hivestuck.state import Fight
from auditor.games.hivestuck.words import is_noun
from auditor.reading.claims import Claim, ReadPost

_LONGEST_REMARK = 25  # words; in a longer line "wait" and "sorry" are story


def may_withdraw(fight: Fight, post: ReadPost, usual: int) -> ReadPost | None:
    correction = fight.bout.correction(post, usual)
    return None if correction is None or correction is post or correction.post.roll else correction


def plainly_withdraws(fight: Fight, post: ReadPost, correction: ReadPost, usual: int) -> bool:
    """Its figure is damage, and its writer has made no attack since that it could be about."""
    between = fight.docket.between(post, correction)
    if any(one.post.roll and one.post.account == correction.post.account for one in between):
        return False
    said = {cue.line for cue in correction.saying("correction", in_story=True)}
    remarks = {line for line in said if line.aside or len(line.whole.words) <= _LONGEST_REMARK}
    figures = (claim for claim in correction.claims() if claim.amounts and claim.amount.value == usual)
    return bool(remarks) and any(_is_damage(claim, in_remark=claim.line in remarks) for claim in figures)


def _is_damage(claim: Claim, *, in_remark: bool) -> bool:
    if claim.kind in ("dealt", "damage"):
        return in_remark or claim.line.mechanical
    if claim.kind == "taken":
        return in_remark and claim.lead_up.find("NAME", "YOU", "ENEMY") is not None
    counts_something = claim.clause.find("HP", "HEAL", "TAKES", "TAKEN") or is_noun(claim.line, claim.token_after)
    return in_remark and claim.kind == "number" and not counts_something
