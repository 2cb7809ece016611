"""Tells an ability that a post uses from one that it only lists, as footers do in every post."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from auditor.games.hivestuck.ability_names import abilities_in
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.tables import SUPPORTS, Kind
from auditor.games.hivestuck.words import first_type, is_about_another_post
from auditor.reading.claims import ReadPost, Span
from auditor.reading.lines import WORD

_COUNTER = re.compile(r"\d+|\b(?:un)?(?:used|spent)\b|\bready\b|\bgone\b|[^\x00-\x7f]|\[x\]")
_TALLY = re.compile(
    r"\b(?:used|spent):? 0\b|\b0(?: ?(?:/|of) ?\d)? (?:used|spent)"
    r"|\b\d+ (?:uses|charges)\b|\buses(?: left| remaining|:)"
)
_WORDS_IN_A_DECLARATION = 10
_MOST_USES = 3  # of most abilities, so that more mentions than this cannot all be uses
_MOST_TURNS = 0.7  # an entry in more of a troll's turns than this is a footer


class Strength(IntEnum):
    ABSENT = 0
    LISTED = 1  # in an inventory
    HINTED = 2  # in the story, or in words that may be about another turn
    NAMED = 3  # in the bookkeeping of this turn
    USED = 4  # with a word such as "using"


@dataclass(frozen=True, slots=True)
class Mention:
    strength: Strength
    span: Span | None = None


@dataclass
class _Entry:
    """The places where one ability is mentioned in the same words, but for any counter."""

    latest: Span
    posts: set[ReadPost]
    outside_turns: bool = False  # one of the posts has no dice


@dataclass(frozen=True)
class _Place:
    ability: Ability
    span: Span
    entry: _Entry
    previous: Span | None  # the same entry in an earlier post


class Mentions:
    """Reads one troll's posts together, since only repetition tells a footer from a declaration."""

    def __init__(self, name: str, kit: Sequence[Ability], own_posts: Sequence[ReadPost]) -> None:
        self._name, self._kit, self._first = name, kit, own_posts[:1]
        # A turn without dice, such as a heal, carries the footer too.
        self._turns = sum(
            post.post.roll is not None or (at > 0 and bool(post.claims("heal"))) for at, post in enumerate(own_posts)
        )
        self._places: dict[ReadPost, list[_Place]] = defaultdict(list)
        entries: dict[tuple[Ability, str], _Entry] = {}
        for post in own_posts:
            for ability, span in (found for line in post.lines for found in abilities_in(kit, line)):
                entry = entries.setdefault((ability, _wording(span)), _Entry(span, set()))
                earlier = entry.latest if entry.posts and post not in entry.posts else None
                self._places[post].append(_Place(ability, span, entry, earlier))
                entry.latest = span
                entry.posts.add(post)
                entry.outside_turns |= post.post.roll is None

    def of(self, post: ReadPost) -> dict[Ability, Mention]:
        best = dict.fromkeys(self._kit, Mention(Strength.ABSENT))
        for place in self._places[post]:
            strength = self._strength(post, place)
            if strength > best[place.ability].strength:
                best[place.ability] = Mention(strength, place.span)
        return best

    def _strength(self, post: ReadPost, place: _Place) -> Strength:
        span = place.span
        if not span.line.mechanical and not self._is_terse_declaration(post, place):
            return Strength.HINTED
        if self._is_inventory(place):
            moved = place.previous is not None and _counter(place.previous) != _counter(span)
            if moved:
                return Strength.NAMED
            # A footer is in every turn; a bare name that is only in most may be a much-used ability.
            in_every_turn = place.entry.outside_turns or len(place.entry.posts) >= max(self._turns, _MOST_USES + 1)
            return Strength.LISTED if in_every_turn or _has_details(_item(span)) else Strength.HINTED
        clause, lead = span.clause, span.lead_up
        if lead.says("negation") or clause.says("unspent") or first_type(lead.tokens[-1:]) == "YOU":
            return Strength.LISTED
        if clause.says("negation") or clause.says("regretting") or _is_not_now(place) or self._is_anothers(span):
            return Strength.HINTED
        if _TALLY.search(_item(span).text):
            return Strength.LISTED
        labelled = lead.says("move_label") and post not in self._first and not _has_details(_item(span))
        if labelled or clause.says("use"):
            return Strength.USED
        beside = post.lines if post.post.roll is None and not _is_aimed(_item(span)) else [span.line]
        introducing = post in self._first or any(line.whole.find("AGE", "GRADE") for line in beside)
        described_only = _item(span).find("TIER") is not None and not _is_aimed(_item(span))
        declaring = described_only and (introducing or span.sentence.says("owning"))
        strikes = post.post.roll is not None and any(one.amount.operands for one in clause.claims("damage", "dealt"))
        return Strength.LISTED if declaring and not strikes else Strength.NAMED

    def _is_terse_declaration(self, post: ReadPost, place: _Place) -> bool:
        """Short lines with none of the game's words: "activates Blur", "Tonic on Oro", "uses the tonic, +10"."""
        span, line = place.span, place.span.line
        if len(line.whole.words) > _WORDS_IN_A_DECLARATION:
            return False
        if line.whole.amounts and span.lead_up.says("use"):
            return True
        if place.ability.kind in SUPPORTS and not post.post.roll and _is_aimed(span.clause):
            return True
        words = (token for token in line.tokens if token.is_word and token.meaning != self._name)
        rest = [token for token in words if token.text not in place.ability.words]
        return len(rest) == 1 and any(line.is_cue(rest[0], cue) for cue in ("doing", "used_by"))

    def _is_anothers(self, span: Span) -> bool:
        """As in "Vex used agility A" and "Vex's agility A"."""
        lead = [token for token in span.lead_up.tokens if not span.line.is_cue(token, "use")]
        if not lead or lead[-1].type != "NAME" or lead[-1].meaning == self._name:
            return False
        return lead[-1].text.endswith("'s") or Span(span.line, lead[-1].end, span.start).says("used_by")

    def _is_inventory(self, place: _Place) -> bool:
        """An entry that recurs, and that has a tier, or comes in a post without dice or in most posts."""
        item, entry = _item(place.span), place.entry
        if len(entry.posts) < 2 or _is_aimed(item):
            return False
        if item.find("TIER"):
            return True
        if item.claims("dealt", "threshold", "heal", "miss") or _is_statement(place.span):
            return False
        return entry.outside_turns or len(entry.posts) > _MOST_TURNS * self._turns


def _item(span: Span) -> Span:
    """The entry that a mention stands in: its cell, or its clause where a cell lists several things."""
    cell, clause = span.cell, span.clause
    if sum(token.type == "ABILITY" for token in cell.tokens) == 1 and not cell.claims("hp", "level"):
        return cell
    types = [token.type for token in clause.tokens if token.start > span.start]
    closing = next((token for token in clause.after if token.type in ("LP", "RP")), None)
    unclosed = types.count("LP") > types.count("RP")
    return Span(span.line, clause.start, closing.end) if closing and unclosed else clause


def _wording(span: Span) -> str:
    text = _COUNTER.sub(" ", _item(span).text)
    return " ".join(word.rstrip("s") for word in WORD.findall(text))


def _counter(span: Span) -> tuple[list[str], bool]:
    item = _item(span)
    return _COUNTER.findall(item.text), any(item.start <= start < item.end for start, _ in span.line.source.struck)


def _has_details(item: Span) -> bool:
    return item.find("TIER") is not None or _COUNTER.search(item.text) is not None


def _is_aimed(item: Span) -> bool:
    """As in "support A on Vex", which no inventory says."""
    pairs = zip(item.tokens, item.tokens[1:], strict=False)
    return any((one.type, other.type) == ("TO", "NAME") for one, other in pairs)


def _is_statement(span: Span) -> bool:
    """As in "Uses defensive B.", however often it is said; "Using: Cloak" may head an inventory."""
    lead = span.lead_up
    return lead.says("doing") and not lead.find("COLON", "GRADE", "AND") and not _TALLY.search(_item(span).text)


def _is_not_now(place: _Place) -> bool:
    clause = place.span.clause
    looks_back = clause.says("looking_back") and not clause.opens_with("using", within=2)
    # Agility A is declared now, for the next turn.
    planned = place.ability.kind is not Kind.AGILITY_A and clause.says("next_turn")
    planned = planned and (place.span.lead_up.says("use") or not (clause.amounts or clause.find("ONGOING")))
    return looks_back or planned or clause.says("explaining") or is_about_another_post(place.span)
