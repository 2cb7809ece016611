"""Holds a total that is given without its sum, as in "18 with my mod", to the die."""

from collections.abc import Iterator

from auditor.games.helluva.figures import denied, numbers, value
from auditor.games.helluva.modifiers import Modifiers
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import ReadLine, Span

_WIDEST_SLIP = 6  # a figure further off is about something else


def check_stated_total(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> bool:
    """True if the roll's player gives a total that no modifier of theirs reaches."""
    reachable = {throw.natural + one for one in book.allowed} | {throw.roll.total or 0}
    other = played.sides(throw.account)[1]
    if _is_miscopied(fight, played, throw, reachable):
        return True
    stated = [
        (post, span, names_modifier)
        for post in fight.verdict_posts(played)
        if post.post.account == throw.account
        for line in post.lines
        for span, names_modifier in _totals(line)
    ]
    if any(value(span.tokens[0]) in reachable for _, span, _ in stated):
        return False
    right = throw.natural + (throw.roll.modifier or book.usual or 0)
    for post, span, names_modifier in stated:
        figure = value(span.tokens[0])
        is_another = figure in (throw.natural, other.roll.total, *book.allowed) or span.clause.find("YOU", "NAME")
        if is_another or abs(figure - right) > _WIDEST_SLIP or denied(span) or span.clause.says("supposing"):
            continue
        throw.totals = {figure}
        message = f"The die shows {throw.natural}, which comes to {right}. The post gives {figure}."
        # Too low may be a penalty that goes unnamed; a bare rival's total may be the one meant.
        sure = names_modifier and book.stated and figure > max(reachable) and bool(other.roll.modifier)
        fight.fault(played, post, "HH-02", message, [span.clause], sure=sure)
        return True
    return False


def _is_miscopied(fight: Fight, played: Round, throw: Throw, reachable: set[int]) -> bool:
    """As in "[1d20+4: 13] = 15", where the forum has done the sum."""
    figure, total, span = throw.written, throw.roll.total or 0, throw.span
    if figure is None or span is None or not throw.roll.modifier or figure in (*reachable, throw.natural):
        return False
    if any(token.dice and token.dice.added for token in span.tokens) or abs(figure - total) > _WIDEST_SLIP:
        return False
    rival = played.sides(throw.account)[1].roll.total or 0
    if figure in (rival, abs(total - rival), total + throw.roll.modifier):
        return False  # the other's total or the gap; a modifier added twice is found where the totals are compared
    # A bonus or a penalty that was added by hand may be named anywhere in the post.
    explained = abs(figure - total) in (
        abs(one) for claim in throw.post.claims("signed") for one in numbers(claim.tokens)
    )
    sure = figure > total and "=" in span.text and not (explained or span.clause.end > span.end + 1)
    throw.totals = {figure}
    message = f"The die shows {throw.natural}, which comes to {total}. The post gives {figure}."
    fight.fault(played, throw.post, "HH-02", message, [span], sure=sure)
    return True


def _totals(line: ReadLine) -> Iterator[tuple[Span, bool]]:
    """Each figure called a total, and whether the modifier is said to be in it."""
    for token in (token for token in line.tokens if token.type == "NUMBER"):
        span = line.span_of(token)
        signed = line.plain.endswith(("+", "-", "plus ", "minus ", "+ "), 0, token.start)
        if signed or span.precedes("PLUS", "MINUS", "SLASH", "MINOR", "MAJOR", "HP"):
            continue
        if line.vocabulary.cue("modifier_added").match(line.plain, token.end + 1) or _follows_modifier(span):
            yield span, True
        elif any(found.end + 1 == token.start for found in line.whole.saying("own_total")):
            yield span, False


def _follows_modifier(span: Span) -> bool:
    """As in "with my +3 that is 18"."""
    line = span.line
    for bonus in span.sentence.claims("signed"):
        link = line.plain[bonus.end : span.start].strip(" ,")
        if line.plain.endswith("with my ", 0, bonus.start) and line.is_cue(link, "comes_to"):
            return True
    return False
