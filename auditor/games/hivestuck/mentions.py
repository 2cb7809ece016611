"""Tells an ability that a post uses from one that it only lists, as footers do in every post."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from auditor.games.hivestuck.kit import Ability, described
from auditor.reading.claims import WORD, ReadLine, ReadPost, Span

_COUNTER = re.compile(r"\d+|\b(?:un)?(?:used|spent)\b|\bready\b|\bgone\b|[^\x00-\x7f]|\[x\]")
_SHORTEST_WORD = 3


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


class Mentions:
    """Reads one troll's posts in order, remembering how each ability was listed before."""

    def __init__(self, kit: Sequence[Ability], own_posts: Sequence[ReadPost]) -> None:
        self._kit = kit
        self._found = {post: list(self._places(post)) for post in own_posts}
        self._posts_with: dict[tuple[Ability, str], set[ReadPost]] = defaultdict(set)
        for post, places in self._found.items():
            for ability, span in places:
                self._posts_with[ability, _wording(span)].add(post)
        self._turns = sum(bool(post.post.roll) for post in own_posts)

    def of(self, post: ReadPost) -> dict[Ability, Mention]:
        best = dict.fromkeys(self._kit, Mention(Strength.ABSENT))
        for ability, span in self._found.get(post, ()):
            strength = self._strength(post, ability, span)
            if strength > best.get(ability, Mention(Strength.ABSENT)).strength:
                best[ability] = Mention(strength, span)
        return best

    def _places(self, post: ReadPost) -> Iterator[tuple[Ability, Span]]:
        for line in post.lines:
            named = []
            for ability in self._kit:
                shared = {word for other in self._kit if other is not ability for word in other.words}
                for word in WORD.finditer(line.plain):
                    text = word[0].removesuffix("'s")
                    telling = len(text) >= _SHORTEST_WORD and not line.vocabulary.is_common(text) and text not in shared
                    if text in ability.words and (
                        telling or line.plain.startswith((ability.name or "?").lower(), word.start())
                    ):
                        named.append((ability, Span(line, word.start(), word.start() + len(text))))
            yield from named
            yield from (
                self._by_kind(line, [ability for ability, _ in named])
                if not line.whole.find("ABILITY", "TIER") or line.whole.says("use")
                else ()
            )
            for description, span in described(line):
                matching = [ability for ability in self._kit if ability.could_be(description)]
                if not any(ability in matching for ability, _ in named):
                    yield from ((ability, span) for ability in matching[:1])

    def _by_kind(self, line: ReadLine, named: list[Ability]) -> Iterator[tuple[Ability, Span]]:
        """As in "uses her agility power" or "pops the trinket", when the kit has only one such."""
        for token in line.tokens if not named else ():
            span = Span(line, token.start, token.end)
            family = [
                ability
                for ability in self._kit
                if token.type == "WORD" and ability.kind.startswith(f"{token.text[:6]}") and len(token.text) > 5
            ]
            source = [
                ability
                for ability in self._kit
                if token.type == "SOURCE" and ability.trinket == (token.meaning == "trinket")
            ]
            if len(family or source) == 1 and span.clause.says("use") and not span.clause.find("ABILITY"):
                yield (family or source)[0], span

    def _strength(self, post: ReadPost, ability: Ability, span: Span) -> Strength:
        if not span.line.mechanical:
            return Strength.HINTED
        if self._is_inventory(ability, span):
            return self._counter_moved(post, ability, span)
        clause = span.clause
        lead = Span(span.line, clause.start, span.start)
        if lead.says("negation") or clause.says("unspent") or any(token.type == "YOU" for token in lead.tokens[-1:]):
            return Strength.LISTED
        if clause.says("negation") or _recalls(clause):
            return Strength.HINTED
        if clause.says("use") and not _is_tally(span):
            return Strength.USED
        declaring = _item(span).find("TIER") is not None and (
            span.sentence.says("owning") or self._first_listing(post, ability, span)
        )
        return Strength.LISTED if declaring or _is_tally(span) else Strength.NAMED

    def _first_listing(self, post: ReadPost, ability: Ability, span: Span) -> bool:
        first_post = next(iter(self._found)) is post
        return first_post or span.line.whole.find("AGE", "GRADE") is not None

    def _is_inventory(self, ability: Ability, span: Span) -> bool:
        """An entry that recurs, but for its counter, and that has a tier or a counter or comes in most posts."""
        posts = self._posts_with[ability, _wording(span)]
        item = _item(span)
        if len(posts) < 2 or item.claims("dealt", "threshold", "heal", "miss") and not item.find("TIER"):
            return False
        return (
            item.find("TIER") is not None or any(not post.post.roll for post in posts) or len(posts) > 0.7 * self._turns
        )

    def _counter_moved(self, post: ReadPost, ability: Ability, span: Span) -> Strength:
        earlier = [
            place
            for other, places in self._found.items()
            if other.number < post.number
            for owner, place in places
            if owner is ability and _wording(place) == _wording(span)
        ]
        moved = bool(earlier) and _counter(earlier[-1]) != _counter(span)
        return Strength.NAMED if moved else Strength.LISTED


def _item(span: Span) -> Span:
    """The entry that a mention stands in: its cell, or its clause where a cell lists several things."""
    cell = span.cell
    several = sum(token.type == "ABILITY" for token in cell.tokens) > 1 or cell.claims("hp", "level")
    if not several and cell.find("ABILITY"):
        return cell
    clause = span.clause
    closing = next((token for token in span.after if token.type in ("LP", "RP") and token.start >= clause.end), None)
    unclosed = (
        sum((token.type == "LP") - (token.type == "RP") for token in clause.tokens if token.start > span.start) > 0
    )
    return Span(span.line, clause.start, closing.end) if closing and unclosed else clause


def _wording(span: Span) -> str:
    text = _COUNTER.sub(" ", _item(span).text)
    return " ".join(word.rstrip("s") for word in WORD.findall(text))


def _counter(span: Span) -> tuple[list[str], bool]:
    item = _item(span)
    return _COUNTER.findall(item.text), any(item.start <= start < item.end for start, _ in span.line.source.struck)


def _is_tally(span: Span) -> bool:
    """As in "2 uses left" and "used 0 times"."""
    return bool(
        re.search(
            r"\bused:? 0\b|\b0 ?/ ?\d used|\b0 used|\b\d+ (?:uses|charges)\b|\buses (?:left|remaining)|\buses:",
            _item(span).text,
        )
    )


def _recalls(clause: Span) -> bool:
    return not clause.words[:2].count("using") and bool(
        {"already", "earlier", "previous", "still", "from", "was", "thanks", "because"} & set(clause.words)
    )
