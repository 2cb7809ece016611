"""Attempts to flee: which rounds are one, and what comes of them."""

from collections.abc import Sequence

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.state import Combatant, Fight, Round
from auditor.games.helluva.tables import WIDE_GAP
from auditor.reading.claims import ReadPost


def find_escape(fight: Fight, played: Round) -> None:
    fleeing = [one for one in played.throws if (one.says("flight") or one.says("running")) and not one.says("pursuit")]
    lead_up = fight.from_to(fight.end_of_previous(played), played.closing)
    announced = _announced_escapee(fight, lead_up)
    chased = [one for one in played.throws if one.says("pursuit")]
    if len(fleeing) == 1 and (fleeing[0].says("flight") or announced or chased):
        played.escapee, played.surely_escape = fleeing[0].account, True
    elif announced and {throw.role for throw in played.throws} != {"attack", "defence"}:
        played.escapee = announced
        resolved = any(any(fight.saying(played.window, cue)) for cue in ("held", "away"))
        in_earnest = any(span.says("fleeing") or span.line.aside for _, span in fight.affirming(lead_up, "flight"))
        in_earnest |= any(span.sentence.claims("versus") for _, span in fight.affirming(played.window, "away"))
        played.surely_escape = (resolved and in_earnest) or any(one.account != announced for one in chased)
    elif announced or fleeing or any(any(fight.saying(played.window[:3], cue)) for cue in ("held", "away")):
        played.escapee = announced or (fleeing[0].account if fleeing else None)
        played.open |= played.escapee is None and not all(throw.role for throw in played.throws)


def _announced_escapee(fight: Fight, posts: Sequence[ReadPost]) -> str | None:
    for post, span in fight.affirming(posts, "flight"):
        if not (span.clause.find("YOU") or span.clause.says("pursuit")):
            return post.post.account
    return None


def check_escape(fight: Fight, played: Round, escapee: str) -> None:
    if played.has_natural and fight.bout.pinned(open_point.FLEE_SPECIALS) != "no":
        return
    deficits = {-margin for margin in played.margins(escapee)}
    held = [(post, span) for post, span in fight.saying(played.window, "held") if not span.sentence.says("supposing")]
    away = [
        (post, span)
        for post, span in fight.affirming(played.window, "away")
        if not (span.sentence.says("supposing") or span.clause.says("absent"))
    ]
    name, worst, best = fight.fighters[escapee].name, max(deficits), min(deficits)
    for post, span in (*held, *away):
        fight.docket.checked(post, "the result of the escape", span)
    least_wide_gap = WIDE_GAP - (fight.bout.pinned(open_point.GAP_THRESHOLD) != "11")
    if held and not away and worst < least_wide_gap and 0 not in deficits:
        rule, how = (
            ("HH-20", f"loses by only {worst}, and escapes with a Minor")
            if worst > 0
            else ("HH-19", "rolls higher, and escapes")
        )
        fight.fault(played, held[0][0], rule, f"{name} {how}. The post says that the escape fails.", [held[0][1]])
    elif away and not held and best >= WIDE_GAP:
        message = f"{name} loses by {best}, and does not get away. The post says that the escape succeeds."
        fight.fault(played, away[0][0], "HH-21", message, [away[0][1]])


def escaped(fight: Fight, last: Round) -> list[Combatant]:
    if not (last.escapee and last.surely_escape) or any(fight.saying(last.window, "held")):
        return []
    got_away = max(last.margins(last.escapee)) > -WIDE_GAP or any(fight.affirming(last.window, "away"))
    return [fight.fighters[last.escapee]] if got_away else []
