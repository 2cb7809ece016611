"""Reads rows that give one figure for each of two cats named above, as in "Strength: Skilled vs Able"."""

from auditor.games.halcyon.reading.events import Level, Passage, Trait
from auditor.games.halcyon.reading.figures import numbers
from auditor.reading.claims import ReadLine
from auditor.replay.bout import Stated


def read_row(passage: Passage, line: ReadLine) -> bool:
    """Says whether the line was such a row."""
    cats, whole = _heads(passage), line.whole
    if not cats or whole.find("NAME") or not whole.find("VS", "BAR"):
        return False
    stats, ranks = ([token for token in line.tokens if token.type == kind] for kind in ("STAT", "RANK"))
    if len(stats) == 1 and len(ranks) == 2:
        for cat, rank in zip(cats, ranks, strict=True):
            passage.events.append(Trait(cat, stats[0].meaning, line.span_of(rank), rank.meaning))
        return True
    if line.tokens[0].type == "HP" and len(numbers(whole)) == 2 and not ranks and not whole.find("SLASH"):
        passage.events += (Level(cat, Stated(hp, whole)) for cat, hp in zip(cats, numbers(whole), strict=True))
        return True
    return False


def _heads(passage: Passage) -> list[str]:
    """The two names of the last line with any, if it holds no figures."""
    for above in reversed(passage.spans):
        if cats := above.names:
            return cats if len(set(cats)) == len(cats) == 2 and not above.find("NUMBER", "RANK") else []
    return []
