"""Tells plain bookkeeping from recaps, forecasts and story, whose figures look the same.

Talk is known by holding any word that bookkeeping has no use for, so its wording need not be foreseen.
"""

from itertools import pairwise, takewhile

from auditor.games.halcyon.reading.events import Blow, Level, Passage
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.reading.nearby import kinds
from auditor.reading.claims import Span

_OTHER_MATTERS = ("COUNTER", "WINS", "HITS")
_FIGURES = ("NUMBER", "COUNT")


def _has_other_words(span: Span) -> bool:
    words = (token for token in span.tokens if token.type == "WORD")
    return any(not span.line.is_cue(word, "tallying") for word in words)


def may_be_talk(level: Level) -> bool:
    sentence = level.figure.span.sentence
    if _has_other_words(sentence) or sentence.says("recalling") or sentence.find("PERCENT") or sentence.asked:
        return True
    counts_other_things = sentence.find(*_OTHER_MATTERS) or (sentence.find("STATUS") and sentence.find("EQUALS"))
    return bool(counts_other_things) and not sentence.line.whole.claims("die", "dealt", "taken")


def is_under_other_heading(passage: Passage, level: Level) -> bool:
    """Such as "Stopping point", above a list of names and figures."""
    above = takewhile(lambda span: span.line is not level.figure.span.line, passage.spans)
    heading = next((span for span in reversed(list(above)) if span.claims("die") or not span.names), None)
    return heading is not None and not numbers(heading) and _has_other_words(heading) and not heading.find("HP")


def is_told(blow: Blow) -> bool:
    """Its die stands among other words. So may a real one, which is why this only counts against a spare die."""
    sentence = blow.die.span.sentence
    return _has_other_words(sentence) or sentence.says("recalling")


def may_be_no_round(passage: Passage, *, numbered: bool) -> bool:
    """Dice that are recalled, or in talk under no heading: one alone, or any where staff head their rounds."""
    blows = passage.blows
    if blows and not passage.levels and all(blow.die.span.sentence.says("recalling") for blow in blows):
        return True
    out_of_place = numbered or (len(blows) == 1 and not passage.levels)
    return passage.number is None and out_of_place and any(map(is_told, blows))


def may_be_misplaced(level: Level, due: int) -> bool:
    """Another figure follows that may be the one meant, or the names do not simply head their figures."""
    span = level.figure.span
    own = Span(span.line, span.end, next((one.start for one in span.after if one.type == "NAME"), len(span.line.plain)))
    if due in numbers(own) or kinds(span.after[:2]) == ["COMMA", "NUMBER"]:
        return True
    shape = [token.type == "NAME" for token in span.sentence.tokens if token.type in ("NAME", *_FIGURES)]
    names_last = shape[-1:] == [True] and not shape[0]
    shared = (True, True) in pairwise(shape) and not span.sentence.claims("die", "dealt", "taken")
    return names_last or shared
