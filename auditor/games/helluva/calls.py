"""Holds what the players say of a round to its dice: naturals, who won, counters and the side dice."""

from auditor.games.helluva.dealings import injury_words
from auditor.games.helluva.escapes import check_escape
from auditor.games.helluva.figures import compared, denied, numbers
from auditor.games.helluva.roles import call_on
from auditor.games.helluva.state import Combatant, Fight, Round
from auditor.games.helluva.tables import MINOR_ROWS, RESPAWN_SIDES, WIDE_GAP
from auditor.reading.claims import ReadPost, Span


def check_calls(fight: Fight, played: Round) -> None:
    _check_natural_20(fight, played)
    _check_beats(fight, played)
    _check_winner(fight, played)
    if played.escapee and played.surely_escape:
        check_escape(fight, played, played.escapee)
    elif played.attacker and not played.escapee:
        _check_result(fight, played, played.attacker)
        _check_counter(fight, played, played.attacker)
    _check_side_dice(fight, played)


def _check_natural_20(fight: Fight, played: Round) -> None:
    on_20 = next((throw for throw in played.throws if 20 in throw.totals), None)
    last = played.window[-1] if played.window else played.closing  # the next round may close in the same post
    so_far = (throw for throw in fight.throws_around(played) if throw.post.number <= last.number)
    if on_20 is None or any(throw.natural == 20 for throw in so_far):
        return
    calls = [(post, claim) for post, claim in fight.claims(played.window, "natural") if _calls_a_20(claim)]
    doubted = any(claim.sentence.says("negation") and denied(claim) for _, claim in calls) or any(
        fight.saying(played.window, "not_natural")
    )
    message = f"The die shows {on_20.natural}, and only the total is 20. That is no natural 20."
    for post, claim in calls[:1]:
        if not doubted and post.says("takes_the_round", in_story=True):
            fight.fault(played, post, "HH-07", message, [claim])
    if max(played.margins(on_20.account)) < 0 and not doubted:
        for post, span in fight.saying(played.window, "twenty_wins"):
            lead = span.lead_up  # "no matter what" may follow
            if not (lead.says("negation") or span.sentence.says("supposing") or span.sentence.find("NATURAL")):
                fight.fault(played, post, "HH-07", message, [span], sure=post.post.account == on_20.account)


def _calls_a_20(claim: Span) -> bool:
    return numbers(claim.tokens) == [20] and not claim.clause.says("only_natural")


def _check_beats(fight: Fight, played: Round) -> None:
    first, second = played.throws
    if played.has_natural:
        return
    for post, claim in fight.claims(played.window, "versus"):
        left, right = compared(claim)
        if (
            claim.find("BEATS")
            and claim.says("beating")
            and left < right
            and {left, right} == first.totals | second.totals
        ):
            fight.fault(played, post, "HH-03", f"{left} is lower than {right}, and loses the round.", [claim])


def _check_winner(fight: Fight, played: Round) -> None:
    """As in "I win that one" or "Ada blocks it", which needs the higher total in either role."""
    if played.open or played.escapee or played.has_natural:
        return
    posts = fight.verdict_posts(played)
    blocks = [(post, span) for post, span in fight.affirming(posts, "stops_it") if _is_a_ruling(span)]
    for post, span in (*fight.affirming(posts, "wins_round"), *blocks):
        fighter = _subject(fight, post, span)
        if fighter is None or all(throw.account != fighter.account for throw in played.throws):
            continue
        if max(played.margins(fighter.account)) < 0 and not span.sentence.says("supposing"):
            message = f"{fighter.name} has the lower total, and is said to win the round."
            sure = span.line.aside or bool(span.line.whole.claims("versus"))
            fight.fault(played, post, "HH-03", message, [span.clause], sure=sure)


def _is_a_ruling(block: Span) -> bool:
    """In the story, a fighter who loses narrowly may well block most of the blow."""
    line = block.line
    ends_clause = not block.after or not block.after[0].is_word
    is_qualified = line.whole.says("hedging") or line.whole.says("landed")
    return ends_clause and not is_qualified and (line.aside or bool(line.whole.claims("versus")))


def _subject(fight: Fight, post: ReadPost, verb: Span) -> Combatant | None:
    for token in verb.before[:1]:
        if token.type == "ME":
            return fight.author(post)
        if token.type == "NAME":
            return fight.named(token.meaning)
    return None


def _check_result(fight: Fight, played: Round, attacker: str) -> None:
    call, margins = call_on(fight, played), played.margins(attacker)
    if call is None:
        return
    landed, post, span = call
    fight.docket.checked(post, "the result of the round", span)
    own, foe = played.sides(attacker)
    is_wrong = min(margins) > 1 - WIDE_GAP and max(margins) < 0 if landed else min(margins) > 0
    if is_wrong and (own.role or foe.role):
        result, called = ("is stopped", "a hit") if landed else ("lands", "stopped")
        message = f"An attack of {min(own.totals)} against {min(foe.totals)} {result}. The post calls it {called}."
        fight.fault(played, post, "HH-03", message, [span])


def _check_counter(fight: Fight, played: Round, attacker: str) -> None:
    own, foe = played.sides(attacker)
    lead = max(played.margins(foe.account))
    if not 0 < lead < WIDE_GAP - 1 or own.natural == 1 or foe.natural >= 19 or max(foe.totals) >= 19:
        return
    for post, span in fight.affirming(played.window, "counter"):
        harms = any(one is post for one, _ in injury_words(fight, played, "MINOR", "MAJOR"))
        if harms or span.sentence.says("free_attack"):
            message = f"The defence wins by {lead}. A counter-attack needs more than 10."
            fight.fault(played, post, "HH-12", message, [span], sure=False)


def _check_side_dice(fight: Fight, played: Round) -> None:
    """The injury table's die and the respawn die, unless the right one follows."""
    thrown = [throw for throw in fight.throws_in(played.window) if fight.author(throw.post)]
    for cue, rule, sides, what in (
        ("minor_roll", "HH-31", MINOR_ROWS, "The Minor table"),
        ("respawn", "HH-37", RESPAWN_SIDES, "Respawning"),
    ):
        wrong = [
            throw
            for throw in thrown
            if throw.says(cue) and throw.roll.sides not in (None, sides) and not throw.is_for_a_round
        ]
        if wrong and not any(throw.roll.sides == sides for throw in thrown):
            message = f"{what} takes 1d{sides}, and this roll is {wrong[0].roll.dice}."
            fight.report_roll(wrong[0], rule, message, sure=rule == "HH-37")
