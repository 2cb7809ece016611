"""Finds where a line names one of a troll's abilities: by its own name, its kind or its description."""

from collections.abc import Iterator, Sequence

from auditor.games.hivestuck.descriptions import described
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import ReadLine, Span
from auditor.reading.lines import WORD
from auditor.reading.tokens import Token

_SHORTEST_WORD = 3
_FAMILY_STEM = 6  # letters, so that "defence" is of the defensive family
_FAMILIES = tuple({kind[:2] for kind in Kind})  # how their names begin


def abilities_in(kit: Sequence[Ability], line: ReadLine) -> Iterator[tuple[Ability, Span]]:
    named = [(ability, span) for ability in kit for span in _by_name(kit, ability, line)]
    yield from named
    if not named and line.may_say("use") and (line.whole.says("use") or not line.holds("ABILITY", "TIER")):
        yield from _by_kind(kit, line)
    for description, span in described(line):
        matching = [ability for ability in kit if ability.could_be(description)]
        if matching and not any(ability in matching for ability, _ in named):
            yield matching[0], span


def _by_name(kit: Sequence[Ability], ability: Ability, line: ReadLine) -> Iterator[Span]:
    """Its whole name, or a word of it that is neither common nor another ability's too."""
    if ability.name is None or ability.words.isdisjoint(line.whole.words):
        return
    shared = {word for other in kit if other is not ability for word in other.words}
    for word in WORD.finditer(line.plain):
        text = word[0].removesuffix("'s")
        telling = len(text) >= _SHORTEST_WORD and not line.vocabulary.is_common(text) and text not in shared
        if text in ability.words and (telling or line.plain.startswith(ability.name.lower(), word.start())):
            yield Span(line, word.start(), word.start() + len(text))


def _by_kind(kit: Sequence[Ability], line: ReadLine) -> Iterator[tuple[Ability, Span]]:
    """As in "uses her agility power" or "pops the trinket", when the kit has only one such."""
    for token in (token for token in line.tokens if token.type == "SOURCE" or token.text.startswith(_FAMILIES)):
        meant = [ability for ability in kit if _is_kind_of(token, ability)]
        if len(meant) == 1:
            span = line.span_of(token)
            if span.clause.says("use") and not span.clause.find("ABILITY"):
                yield meant[0], span


def _is_kind_of(token: Token, ability: Ability) -> bool:
    if token.type == "SOURCE":
        return ability.trinket == (token.meaning == "trinket")
    stem = token.text[:_FAMILY_STEM].replace("c", "s")
    return token.type == "WORD" and len(stem) == _FAMILY_STEM and ability.kind.startswith(stem)
