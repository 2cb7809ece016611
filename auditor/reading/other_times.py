"""Whether a figure or a move is of this turn, and not of a plan, an earlier turn or another fight."""

import re

from auditor.reading.claims import ReadPost, Span
from auditor.reading.recall import remembered

_CUES = ("elsewhere", "not_yet", "provided", "bygone")
_TO_DO = re.compile(r" (?:(?:more|left) )?to (\w+)")
_COMMON_SLIPS = (1, 2, 10)  # what a subtraction is most often out by


def is_of_another_time(span: Span) -> bool:
    line = span.line
    if not _speaks_of_other_times(line.whole):
        return False
    sentence = span.sentence
    # A cue may end inside the phrase, as in "first to 10 HP".
    figure = next((token.start for token in span.tokens if token.amount), span.start)
    lead, near = Span(line, sentence.start, figure), Span(line, span.clause.start, figure)
    if any(_reaches(cue, span, sentence) for cue in sentence.saying("elsewhere")):
        return True
    if any(_leads_to(cue, span) for cue in (*near.saying("not_yet"), *lead.saying("provided"))):
        return True
    if any(not cue.lead_up.amounts and _heads(cue, span) for cue in lead.saying("bygone") if _opens(cue, sentence)):
        return True
    trail = Span(line, span.end, span.clause.end)
    return any(not Span(line, span.end, cue.start).tokens for cue in trail.saying("bygone"))


@remembered
def _speaks_of_other_times(whole: Span) -> bool:
    return any(map(whole.says, _CUES))


def is_still_to_go(span: Span) -> bool:
    """As in "30 HP to go", which is what an opponent has left."""
    verb = _TO_DO.match(span.line.plain, span.end)
    if verb is None:
        return False
    return span.line.is_cue(verb[1], "wearing_down") and not any(one.out_of for one in span.amounts)


def is_running_total(span: Span) -> bool:
    """Damage over several turns."""
    return span.line.may_say("running_total") and span.clause.says("running_total")


def may_be_small_talk(span: Span, excess: int, maxima: tuple[int, ...] = ()) -> bool:
    """A figure among ordinary words, with no working or known maximum, that is out by more than a likely slip."""
    if abs(excess) in _COMMON_SLIPS or any(one.operands or one.out_of in maxima for one in span.amounts):
        return False
    words = [token.text for token in span.sentence.tokens if token.type == "WORD"]
    if "ooc" in words and not span.find(*span.line.vocabulary.key_terminals):
        return True
    words = [word for word in words if word != "ooc"]
    return len(words) > 1 or not span.line.vocabulary.stop_words.issuperset(words)


def is_under_a_strange_heading(span: Span, usual: ReadPost | None = None) -> bool:
    """As in "Season 1 stats: HP 70", which may be a record of some other time, unless `usual` has it too."""
    line = span.line
    colon = Span(line, span.sentence.start, span.start).find("COLON")
    heading = Span(line, span.sentence.start, colon.start) if colon else None
    if heading is None or not heading.says("sheet_heading"):
        return False
    words = {token.text for token in heading.tokens if token.type == "WORD"} - line.vocabulary.stop_words
    if usual and any(heading.text in other.plain for other in usual.lines):
        return False
    return any(not (line.is_cue(word, "sheet_heading") or line.is_cue(word, "plain_heading")) for word in words)


def _reaches(cue: Span, span: Span, sentence: Span) -> bool:
    """A remark after a row of figures, as in "HP 12, slow in my other thread too", leaves the row alone."""
    if cue.start >= span.end:
        return cue.start < span.clause.end and not Span(span.line, span.end, cue.start).find("LP")
    return not Span(span.line, sentence.start, cue.start).amounts and not _returns(cue, span)


def _opens(cue: Span, sentence: Span) -> bool:
    lead = Span(cue.line, sentence.start, cue.start)
    return all(token.type == "ME" or token.text == "ooc" for token in lead.tokens if token.is_word)


def _heads(cue: Span, span: Span) -> bool:
    """A heading covers the whole row after it."""
    return _leads_to(cue, span) or (cue.precedes("COLON") and not _returns(cue, span) and not _sums_up(cue, span))


def _sums_up(cue: Span, span: Span) -> bool:
    """As in "Last turn: took 7, 27 HP"."""
    return bool(Span(span.line, cue.end, span.start).claims("taken"))


def _leads_to(cue: Span, span: Span) -> bool:
    return not Span(span.line, cue.end, span.start).amounts and not _returns(cue, span)


def _returns(cue: Span, span: Span) -> bool:
    return Span(span.line, cue.end, span.end).says("present")
