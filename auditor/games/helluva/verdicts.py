"""Names the rule that a wrong tally breaks, and the post that first went wrong."""

from auditor.games.helluva.dealings import injury_acknowledged, injury_words
from auditor.games.helluva.entries import nearest, taken
from auditor.games.helluva.state import Combatant, Fight, Round
from auditor.games.helluva.tables import NATURALS, POOL_NAMES, POOL_WORDS, SURE_INJURY_ROLL, UNHURT, WIDE_GAP, Pools
from auditor.games.helluva.tallies import Tally
from auditor.reading.claims import ReadPost, Span
from auditor.results import Origin, Sum


def describe(fight: Fight, played: Round) -> str:
    def side(account: str) -> str:
        throw = played.sides(account)[0]
        natural = f" (natural {throw.natural})" if throw.natural in NATURALS else ""
        totals = "?" if throw.roll.total is None else " or ".join(map(str, sorted(throw.totals)[:3]))
        return f"{fight.fighters[account].name} {totals}{natural}"

    return " against ".join(side(throw.account) for throw in played.throws)


def _owed_by(played: Round, account: str) -> str:
    """The rule by which the fighter has to take an injury."""
    own, foe = played.sides(account)
    deficit = -max(played.margins(account))
    if played.escapee:
        return "HH-21" if deficit >= WIDE_GAP else "HH-20"
    reasons = (
        ("HH-08", foe.natural == 20),
        ("HH-06", own.natural == 1),
        ("HH-11", deficit >= WIDE_GAP - 1),
        ("HH-10", min(foe.totals) >= SURE_INJURY_ROLL - 1),
    )
    return next((rule for rule, applies in reasons if applies), "HH-13")


def _denial(fight: Fight, played: Round, fighter: Combatant) -> tuple[ReadPost, Span] | None:
    """A post that says this fighter is unhurt. A natural 1 is the roller's to take, whatever the other says."""
    only_fumbled = _owed_by(played, fighter.account) == "HH-06" and max(played.margins(fighter.account)) > -WIDE_GAP
    for post, span in fight.saying(played.window, "unhurt"):
        is_own = fight.author(post) is fighter
        names_another = span.clause.meaning("NAME") not in (None, fighter.name)
        of_another = names_another or span.clause.find("YOU" if is_own else "ME")
        if (is_own or not only_fumbled) and not of_another and not span.sentence.says("supposing"):
            return post, span
    # These speak of the author's own character. After a natural 1, "not a scratch" is likelier said of the other.
    for cue in ("unchanged",) if only_fumbled else ("unchanged", "unscathed"):
        for post, span in fight.saying(played.window, cue):
            in_earnest = span.line.aside or span.line.whole.claims("versus", "gap")
            is_own = fight.author(post) is fighter and not fighter.is_not_meant(span.sentence)
            if is_own and in_earnest and not span.sentence.says("supposing"):
                return post, span
    return None


def check_denial(fight: Fight, played: Round, fighter: Combatant) -> None:
    """For a round after which the fighter gives no tally."""
    if (
        not played.owes(fighter.account)
        or injury_acknowledged(fight, played)
        or any(fight.affirming(played.window, "hurt"))
    ):
        return
    if denial := _denial(fight, played, fighter):
        post, span = denial
        message = f"{describe(fight, played)} injures {fighter.name}. The post says that there is no injury."
        fight.fault(played, post, _owed_by(played, fighter.account), message, [span])
        owed = min(played.costs[fighter.account], key=sum)
        fighter.spared_by_slips = [spared + due for spared, due in zip(fighter.spared_by_slips, owed, strict=True)]
        played.costs[fighter.account].add(UNHURT)


def check_swap(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> bool:
    """True if the post owns to a Major and pays for it in Minors, which another reading could pass as a plain Minor."""
    written, post, account = taken(fighter, tally), tally.post, fighter.account
    in_minors = len(tally.levels) == len(written) and written.minor > 0 and written.major == 0 and fighter.last[1]
    plain = fight.casual == (False,) and not played.open and fighter.untallied[-1:] == [played] and tally.sure
    if not (in_minors and plain and fight.author(post) is fighter and any(one.major for one in played.costs[account])):
        return False
    for _, span in fight.affirming([post], "major_injury"):
        sentence = span.sentence
        if not (fighter.is_not_meant(sentence) or sentence.says("supposing") or span.line.whole.says("rule_talk")):
            sure = span.line.whole.says("swapping")
            if sure or not (sentence.find("MINOR") or played.closing is post):
                message = f"{fighter.name} takes a Major, and marks it off the Minors."
                fight.fault(played, post, "HH-33", message, [span.clause, *tally.spans], sure=sure)
                return True
    return False


def report_tally(fight: Fight, played: Round, fighter: Combatant, tally: Tally, *, surely_own: bool) -> None:
    if played.faulted:
        return
    written, due = taken(fighter, tally), nearest(fighter, tally)
    pool = max(tally.levels, key=lambda at: (due[at] != written[at] and fighter.last[at] is not None, at))
    rule, name = _broken_rule(fight, played, fighter, written, due), POOL_NAMES[pool]
    call = _first_to_say(fight, played, fighter, pool, too_many=written[pool] > due[pool])
    post, spans = (call[0], [call[1]]) if call and call[0].number < tally.post.number else (tally.post, tally.spans)
    working = Sum().plus(fighter.last[pool] or 0, f"{name} before", Origin.DECLARED)
    working = working.plus(-due[pool], "injuries", Origin.DICE)
    where = "" if post is tally.post else f" in post {tally.post.number}"
    message = (
        f"After {describe(fight, played)}, {fighter.name}'s {name} is given as {tally.levels[pool].value}{where}. "
        f"The nearest that any reading allows is {max(0, working.total)}."
    )
    # An older round's injury may have gone wrong in a post that was not understood.
    followed = fighter.unconfirmed <= played.owes(fighter.account) and (not played.open or rule == "HH-25")
    favours = fighter if written[pool] < due[pool] else fight.rival(fighter)
    fight.report(post, rule, message, spans, sure=surely_own and followed, working=working, favours=favours)
    played.faulted = played.open = True


def _broken_rule(fight: Fight, played: Round, fighter: Combatant, written: Pools, due: Pools) -> str:
    account = fighter.account
    if written.major > 0 and fight.casual == (True,):
        return "HH-25"
    if account not in played.costs or min(written) < 0:
        return "HH-30"
    if any(sum(written) == sum(loss) > 0 for loss in fighter.lost):
        return "HH-33"
    if sum(written) > sum(due):
        won = min(played.margins(account)) > 0 and played.sides(account)[0].natural != 1
        return ("HH-19" if played.escapee else "HH-03") if won else "HH-13" if written.major > due.major else "HH-30"
    if written.major and played.sides(account)[1].natural == 20:
        return "HH-09"
    forgotten = played.owes(account) and (any(written) or not injury_acknowledged(fight, played))
    return _owed_by(played, account) if forgotten else "HH-30"


def _first_to_say(
    fight: Fight, played: Round, fighter: Combatant, pool: int, *, too_many: bool
) -> tuple[ReadPost, Span] | None:
    """A player who only writes down what the other called is not the one at fault."""
    costs = played.costs.get(fighter.account)
    if costs is None:
        return None
    if too_many:
        unearned = not any(cost[pool] for cost in costs)
        return next(injury_words(fight, played, POOL_WORDS[pool]), None) if unearned else None
    return None if injury_acknowledged(fight, played) else _denial(fight, played, fighter)
