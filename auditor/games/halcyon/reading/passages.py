"""Cuts a post into rounds and corrections, and reads each."""

from collections.abc import Mapping, Sequence

from auditor.games.halcyon.reading.aliases import with_names
from auditor.games.halcyon.reading.cells import Entry
from auditor.games.halcyon.reading.columns import read_row
from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.entries import enter
from auditor.games.halcyon.reading.events import Passage
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.reading.grids import Grid, Row
from auditor.games.halcyon.reading.nearby import kinds, lead_in
from auditor.games.halcyon.reading.scribe import take_down
from auditor.reading.claims import Claim, ReadLine, ReadPost, Span

_NUMERALS = {"i": 1, "v": 5}  # which the vocabulary has as other words
_ORNAMENTS = frozenset({"LP", "RP", "BAR", "DASH", "STOP", "COLON", "EQUALS"})
_KEYCAP = "\N{COMBINING ENCLOSING KEYCAP}"
_AMENDED = ("round", "status", "name", "counter", "hp", "level", "dealt", "die")


def read_passages(
    post: ReadPost, cats: Sequence[str], own_cat: str | None = None, pronouns: Mapping[str, str] | None = None
) -> list[Passage]:
    """`own_cat` is whom the post is about until it names another."""
    cursor = Cursor([Passage(post)], cats, own_cat, with_names(post, cats, pronouns or {}))
    grid = Grid(cats)
    entries: list[Entry] = []
    for line in cursor.lines:
        amends, row = _amends(line), grid.read(line)
        if row is None or amends or _starts_round(cursor, row, entries):
            enter(cursor, entries)
            entries = []
        if amends and not cursor.passage.amends:
            cursor.turn_page(None, amends=True)
        elif row and row.number not in (None, cursor.passage.number):
            cursor.turn_page(row.number)
        cursor.begin(line)
        claims = [] if row or read_row(cursor.passage, line) else line.claims
        if row:
            entries += row.entries
        if row and row.rest is not None:
            enter(cursor, entries)
            entries, claims = [], row.rest
        for claim in claims:
            if _is_heading(claim):
                _head(cursor, claim, in_correction=amends)
            elif claim.kind == "name" or not _is_supposed(claim):
                take_down(cursor, claim)
    enter(cursor, entries)
    return [
        passage for passage in cursor.passages if passage.events or passage.pairs or passage.amends or passage.strays
    ]


def _starts_round(cursor: Cursor, row: Row, entries: Sequence[Entry]) -> bool:
    rolled = {entry.cat for entry in entries if entry.label == "die"}
    again = any(entry.label == "die" and entry.cat in rolled for entry in row.entries)
    return again or row.number not in (None, cursor.passage.number)


def _amends(line: ReadLine) -> bool:
    """An apology for being late corrects nothing, and neither does a note that a round was added."""
    if not line.whole.says("amending") or line.whole.says("appending"):
        return False
    heads_round = bool(line.claims) and line.claims[0].kind == "round" and line.claims[0].start < 3
    return bool(line.whole.claims(*_AMENDED)) or heads_round or len(line.tokens) < 3


def _is_supposed(claim: Claim) -> bool:
    return Span(claim.line, claim.sentence.start, claim.start).says("supposing")


def _is_heading(claim: Claim) -> bool:
    """A round that is named with no cat or status before it in its sentence, or the number of a list."""
    if claim.kind == "round":
        earlier = set(kinds(lead_in(claim, claim.sentence)))
        if earlier == {"FOR"} and claim.sentence.find("ROLLED") and len(numbers(claim.sentence)) > 1:
            return True  # "For round 2 Wren rolls a 3"
        recalled = "IN" in earlier and not claim.line.whole.claims("die")
        return not recalled and earlier.isdisjoint({"NAME", "STATUS", "FROM", "FOR", "COUNTER", "PRONOUN"})
    if claim.kind != "number" or any(token.type not in _ORNAMENTS for token in claim.before):
        return False
    following = kinds(claim.after)
    listed = following[:1] in (["STOP"], ["RP"], ["COLON"], ["BAR"]) and following[1:2] == ["NAME"]
    set_off = claim.line.source.bold or following or _KEYCAP in claim.line.source.text
    return listed or (_ORNAMENTS.issuperset(following) and bool(set_off))


def _head(cursor: Cursor, claim: Claim, *, in_correction: bool) -> None:
    number = _NUMERALS.get(claim.tokens[-1].text) or next(iter(numbers(claim)), None)
    passage = cursor.passage
    if in_correction:
        passage.number = passage.number or number
    elif number is None or number != passage.number:
        cursor.turn_page(number)
        cursor.begin(claim.line)
