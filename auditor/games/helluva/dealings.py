"""Injuries that are called in words. One with no tally after it is held to what the round can have cost."""

from collections.abc import Iterator

from auditor.games.helluva.figures import denied, is_only, numbers
from auditor.games.helluva.levels import levels
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import MINOR_ROWS, MOST_IN_A_ROUND, POOL_WORDS, Pools
from auditor.reading.claims import ReadPost, Span
from auditor.reading.tokens import Token


def injury_words(fight: Fight, played: Round, *kinds: str) -> Iterator[tuple[ReadPost, Span]]:
    """Where a post speaks of a Minor or a Major as dealt, rather than as a pool."""
    for post in fight.talk(played.window):
        for line in post.lines:
            pools = [level.span for level in levels(line) if not level.may_be_count]
            for token in (token for token in line.tokens if token.type in kinds):
                span = line.span_of(token)
                if not denied(span) and not any(pool.start <= token.start < pool.end for pool in pools):
                    yield post, span.clause


def injury_acknowledged(fight: Fight, played: Round) -> bool:
    rolled = any(throw.roll.sides == MINOR_ROWS for throw in fight.throws_in(played.window))
    return rolled or any(injury_words(fight, played, "MINOR", "MAJOR"))


def check_dealt(fight: Fight, played: Round) -> None:
    """Call it once the round's costs are known, and before they are charged."""
    if played.open or played.faulted:
        return
    for post in fight.verdict_posts(played):
        for line in post.lines:
            for token in (token for token in line.tokens if token.type in POOL_WORDS):
                span = line.span_of(token)
                if count := _dealt(span):
                    _check(fight, played, post, span, token, count)


def _dealt(span: Span) -> int:
    """How many, in "takes a Major" or "that's two Majors"; 0 for "that's a major pain"."""
    line = span.line
    goes_on = span.after and span.after[0].is_word and span.after[0].type not in ("FOR", "AND", "SO", "TO")
    is_talk = span.sentence.says("supposing") or line.whole.says("rule_talk") or span.sentence.claims("natural")
    if goes_on or denied(span) or is_talk:
        return 0
    for verb in span.lead_up.saying("dealing"):
        link = Span(line, verb.end, span.start)
        if not link.words or is_only(link, "how_many"):
            return next(iter(numbers(link.tokens)), 1)
    return 0


def _check(fight: Fight, played: Round, post: ReadPost, span: Span, token: Token, count: int) -> None:
    pool = POOL_WORDS.index(token.type)
    # The call may come a round late.
    recent = fight.rounds[max(0, played.number - 2) : played.number]
    most = max(cost[pool] for one in recent for costs in one.costs.values() for cost in costs)
    # "A Major, which against a Casual is a Minor" is right.
    exchanged = any(injury_words(fight, played, POOL_WORDS[1 - pool]))
    if count <= most or count > MOST_IN_A_ROUND.major or exchanged or played.faulted:
        return
    if pool and fight.casual == (True,):
        rule, message = "HH-25", "A Major is called in a fight with a Casual, which uses Minors only."
    elif pool:
        rule = "HH-09" if most else "HH-13"
        message = f"Majors called: {count}. No reading of this round gives more than {most}."
    else:
        rule, message = "HH-11", f"Minors called: {count}. No reading of this round gives more than {most}."
    # A player may always choose to take a Minor for the story's sake.
    fight.fault(played, post, rule, message, [span.clause], sure=bool(pool) and span.line.aside)
    called = Pools(0, count) if pool else Pools(count, 0)
    for costs in played.costs.values():
        costs.add(called)
