"""Who attacks in each round, and whether the roles swap."""

from auditor.games.helluva.state import Fight, Round


def assign_roles(fight: Fight) -> None:
    """Call it once the totals are known, since a tie may be fought again in the same roles."""
    habit = _attacker_rolls_first(fight)
    due: str | None = None
    for played in fight.rounds:
        labelled = _labelled_attacker(played)
        if labelled and due and labelled != due and played.escapee is None and not _is_counter(played):
            _report_no_swap(fight, played, labelled)
        played.attacker = labelled or due or (played.throws[0].account if habit else None)
        due = None
        if played.attacker and (labelled or not habit) and not _frees_roles(fight, played):
            due = played.sides(played.attacker)[1].account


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
    if played.number == 1 or all(throw.role for throw in played.throws):
        return False
    return any(fight.affirming(fight.rounds[played.number - 2].window, "counter"))


def _report_no_swap(fight: Fight, played: Round, attacker: str) -> None:
    own, foe = played.sides(attacker)
    throw = own if own.role else foe
    before = fight.rounds[played.number - 2]
    message = (
        f"{fight.fighters[attacker].name} attacks in round {played.number}, having attacked in round {before.number}. "
        f"It is {fight.fighters[foe.account].name}'s attack."
    )
    sure = own.role == "attack" and _labelled_attacker(before) is not None and not played.open
    fight.report(fight.command_for(throw), "HH-04", message, throw.spans, sure=sure, favours=fight.fighters[attacker])
