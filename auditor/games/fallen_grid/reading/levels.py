"""HP that a post gives in a sentence, having no stat block: "that leaves me at 43 HP"."""

from auditor.games.fallen_grid.reading.layout import Layout
from auditor.games.fallen_grid.reading.whose import is_not_current, is_own
from auditor.reading.claims import Claim, ReadPost
from auditor.replay.bout import Stated


def hp_in_words(post: ReadPost, layout: Layout, own_name: str) -> list[Stated]:
    in_actions = {claim for part in layout.parts for span in part.spans for claim in span.claims("stat")}
    claims = (claim for claim in post.claims("level", "stat") if claim.line.mechanical and claim not in in_actions)
    claims = (claim for claim in claims if claim.line not in layout.of_others)
    about_hp = (claim for claim in claims if claim.meaning("STAT", "REACH") in ("hp", None))
    levels = (claim for claim in about_hp if claim.amounts and not (_is_change(claim) or claim.amount.percent))
    return [Stated(claim.amount.value, claim, _is_own_level(claim, own_name)) for claim in levels]


def _is_change(claim: Claim) -> bool:
    """Tells "-3 HP" from "at -3 HP"."""
    return claim.amount.signed and not (claim.amount.value < 0 and claim.find("AT") and claim.find("STAT"))


def _is_own_level(claim: Claim, own_name: str) -> bool:
    before = claim.before
    if any(one.type == "YOU" or (one.type == "NAME" and one.meaning != own_name) for one in before[:2]):
        return False
    in_working = claim.bracketed and claim.amount.out_of is None
    if in_working or is_not_current(claim) or not is_own(claim, own_name):
        return False
    if claim.clause.says("paying") or claim.clause.says("gain") or not claim.find("STAT"):
        return False
    if claim.kind == "level" or not before:
        return True
    return before[0].type in ("TO", "COMMA", "STOP", "BAR") or claim.line.is_cue(before[0], "level_lead")
