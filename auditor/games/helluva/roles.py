"""Who attacks in each round, and whether the roles swap."""

from auditor.games.helluva.figures import denied
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import WIDE_GAP
from auditor.reading.claims import ReadPost, Span

_LONGEST_CALL = 4  # words


def assign_roles(fight: Fight) -> None:
    """Call it once the totals are known, since a tie may be fought again in the same roles."""
    habit = _attacker_rolls_first(fight)
    due: str | None = None
    for played in fight.rounds:
        declared = _labelled_attacker(played) or _attacking_again(fight, played)
        follows_a_gap = any(throw.typed and throw.doubtful for throw in played.throws)
        if declared and due and declared != due and not (played.escapee or follows_a_gap or _is_counter(played)):
            _report_no_swap(fight, played, declared)
        played.attacker = declared or due or _called_attacker(fight, played)
        known, due = played.attacker, None
        if known and not _frees_roles(fight, played):
            due = played.sides(known)[1].account
        if not known and habit:
            played.attacker = played.throws[0].account


def call_on(fight: Fight, played: Round) -> tuple[bool, ReadPost, Span] | None:
    """Whether the attack is said to land, in the bookkeeping that follows a round without naturals."""
    if played.open or played.escapee or played.has_natural:
        return None
    following = fight.next_throw(played)
    posts = [post for post in played.window if not following or post.number <= following.post.number]
    calls = [
        (cue == "landed", post, span)
        for cue in ("landed", "stopped")
        for post, span in fight.saying(posts, cue)
        if span.line.whole.claims("versus", "gap") or span.line.aside or _is_bare_call(fight, post, span)
    ]
    if len({landed for landed, _, _ in calls}) != 1:
        return None
    # "Blocks it, but not well" tells of a hit.
    plain = (call for call in calls if call[0] or not call[2].sentence.says("hedging"))
    return next((call for call in plain if _is_terse(call[2]) and not denied(call[2])), None)


def _is_bare_call(fight: Fight, post: ReadPost, span: Span) -> bool:
    """As in "Blocked. My turn." Beside a roll it may be that roll's label."""
    opens_line = span.clause.start == 0 and span.line.plain[:1].isalpha() and not fight.throws[post]
    is_all = span.line.is_cue(span.clause.text.strip(), "bare_call")
    return opens_line and is_all and len(span.line.whole.words) <= _LONGEST_CALL


def _is_terse(span: Span) -> bool:
    ends_clause = not span.after or not span.after[0].is_word or span.after[0].type in ("FROM", "AND", "SO")
    return len(span.clause.words) <= _LONGEST_CALL and ends_clause


def _called_attacker(fight: Fight, played: Round) -> str | None:
    """A hit is the higher roll's, and a block the lower's."""
    first, second = played.throws
    margins, call = played.margins(first.account), call_on(fight, played)
    if call is None or min(margins) <= 0 <= max(margins):
        return None
    return first.account if call[0] == (min(margins) > 0) else second.account


def _attacking_again(fight: Fight, played: Round) -> str | None:
    """Said by the first to roll, just before rolling."""
    first = played.throws[0]
    lead_up = fight.talk(fight.from_to(fight.end_of_previous(played), first.post))
    own = [post for post in lead_up if post.post.account == first.account]
    spans = (span for _, span in fight.affirming(own[-1:], "attacks_next"))
    said = any(not fight.fighters[first.account].is_not_meant(span.sentence) for span in spans)
    return first.account if said else None


def _labelled_attacker(played: Round) -> str | None:
    named = {
        one.account if one.role == "attack" else played.sides(one.account)[1].account
        for one in played.throws
        if one.role
    }
    return named.pop() if len(named) == 1 else None


def _attacker_rolls_first(fight: Fight) -> bool:
    """With no labels, that is the only way for the first roll to change hands every round."""
    firsts = [played.throws[0].account for played in fight.rounds if played.escapee is None]
    unlabelled = not any(map(_labelled_attacker, fight.rounds))
    return unlabelled and len(firsts) > 1 and all(map(str.__ne__, firsts, firsts[1:]))


def _is_counter(played: Round) -> bool:
    return any(throw.says("counter") or throw.says("reroll") for throw in played.throws)


def _frees_roles(fight: Fight, played: Round) -> bool:
    """After these rounds the rulebook does not say who attacks."""
    tied = 0 in played.margins(played.throws[0].account) or all(throw.natural == 20 for throw in played.throws)
    countered = _is_counter(played) or _follows_counter_talk(fight, played)
    ruled_on = any(map(fight.is_staff, played.window))
    strayed = any(throw.doubtful for throw in played.throws)
    return tied or countered or ruled_on or strayed or played.escapee is not None or len(fight.fighters) > 2


def _follows_counter_talk(fight: Fight, played: Round) -> bool:
    """So this round may be the counter-attack, with the ordinary attack still to come."""
    if (before := fight.previous(played)) is None:
        return False
    gap = max(map(abs, before.margins(before.throws[0].account)))
    return gap >= WIDE_GAP - 1 and any(fight.affirming(before.window, "counter"))


def _report_no_swap(fight: Fight, played: Round, attacker: str) -> None:
    own, foe = played.sides(attacker)
    throw = foe if foe.role and not own.role else own
    before = fight.rounds[played.number - 2]
    message = (
        f"{fight.fighters[attacker].name} attacks in round {played.number}, having attacked in round {before.number}. "
        f"It is {fight.fighters[foe.account].name}'s attack."
    )
    was_plain = _labelled_attacker(before) is not None or call_on(fight, before) is not None
    sure = (own.role or foe.role is None) and was_plain and not played.open
    fight.report_roll(throw, "HH-04", message, sure=bool(sure), favours=fight.fighters[attacker])
