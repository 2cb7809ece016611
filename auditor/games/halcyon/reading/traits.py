"""Reads ranks, and the bonus or mitigation written beside them."""

from collections.abc import Iterator

from auditor.games.halcyon.reading.events import Trait
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.reading.nearby import segment
from auditor.games.halcyon.tables import STRENGTH, VITALITY
from auditor.reading.claims import Claim


def read_traits(claim: Claim, cat: str) -> Iterator[Trait]:
    stats = [token.meaning for token in claim.tokens if token.type == "STAT"]
    ranks = [token.meaning for token in claim.tokens if token.type == "RANK"]
    figures = numbers(claim)
    if claim.kind == "ranks":
        worths = figures if len(figures) == len(ranks) else [None, None]
        for stat, rank, worth in zip(stats or (STRENGTH, VITALITY), ranks, worths, strict=True):
            yield Trait(cat, stat, claim, rank, worth, sure=bool(stats))
    elif claim.kind == "lone_rank":
        # Two unlabelled ranks are taken in the rulebook's order, until a sum bears them out.
        own = [one for one in segment(claim) if one.kind == "lone_rank"]
        if len(own) == 2:
            yield Trait(cat, (STRENGTH, VITALITY)[own.index(claim)], claim, ranks[0], sure=False)
    elif claim.kind == "rank":
        for stat in stats or (STRENGTH, VITALITY):
            yield Trait(cat, stat, claim, ranks[0], figures[0] if figures and len(stats) == 1 else None)
    elif figures:
        stat = VITALITY if claim.kind == "mitigation" or stats == [VITALITY] else STRENGTH
        # "Strength 4" may be the number of the rank or its bonus.
        yield Trait(cat, stat, claim, worth=figures[0], sure=stat == VITALITY or bool(claim.find("PLUS", "BONUS")))
