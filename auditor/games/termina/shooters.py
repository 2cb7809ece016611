"""Cuts a line of a Battle into shots, each with its shooter, target and dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.games.termina import tables
from auditor.games.termina.items import Item, first_of, kind_at, of_kind, sentences, stretch
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost, Span

_AIMS = ("FIRES", "TARGET", "ARROW", "AT", "VS", "ON", "ROLLS")


@dataclass(frozen=True, eq=False)
class Shot:
    post: ReadPost
    shooter: Warrior
    target: Warrior | None
    items: list[Item]
    named: bool  # the post names the shooter; otherwise it is taken for the only archer

    @property
    def span(self) -> Span:
        return stretch(self.items[0], self.items[-1])

    @property
    def dice(self) -> list[Item]:
        """The bare dice, without a figure that only names the level or is spelled out in the story."""
        figures = [item for at, item in enumerate(self.items) if _is_a_die(self.items, at)]
        typed = [item for item in figures if any(map(str.isdigit, item.span.excerpt.words))]
        return [item for item in typed or figures if item.value in tables.FACES]

    def says(self, *kinds: str) -> bool:
        return any(not item.span.clause.says("hedged") for item in of_kind(self.items, *kinds))


def _is_a_die(items: Sequence[Item], at: int) -> bool:
    if items[at].kind == "against":  # "Bram v Ada 2, miss"
        return bool(items[at].holds("NAME")) and not items[at].holds("ES") and not of_kind(items, "AMOUNT", "ROLL")
    if items[at].kind != "AMOUNT":
        return items[at].kind in ("ROLL", "hit_roll", "area")
    before, after = kind_at(items, at - 1), kind_at(items, at + 1)
    names_level = before == "WEAPON" or (before == "LP" and kind_at(items, at - 2) == "NAME")
    counts_things = after == "BATTLE_POINT" or (after == "WORD" and items[at + 1].span.says("arrows"))
    return not (names_level or counts_things or "OR" in (before, after))


def read_shots(siege: Siege, post: ReadPost, items: Sequence[Item]) -> Iterator[Shot]:
    """The shots in one line. Each starts with a shooter's name, or the verb if there is none, and runs to the next."""
    starts = [at for sentence in sentences(items) for at in _starts_in(siege, items, sentence)]
    for start, end in zip(starts, [*starts[1:], len(items)], strict=False):
        own, named = list(items[start:end]), items[start].kind == "NAME"
        shooter = siege.warriors[own[0].meaning] if named else _archers(siege)[0]
        others = (siege.warriors.get(item.holds("NAME") or "") for item in own)
        shot = Shot(post, shooter, next((one for one in others if one and one is not shooter), None), own, named)
        if shot.dice:
            yield shot


def _archers(siege: Siege) -> list[Warrior]:
    living = (warrior for warrior in siege.warriors.values() if not warrior.fate)
    return [warrior for warrior in living if any(arm.weapon.family == "bow" for arm in warrior.setup.arms)]


def _starts_in(siege: Siege, items: Sequence[Item], sentence: list[Item]) -> list[int]:
    return list(_named_starts(siege, items, sentence)) or list(_unnamed_starts(siege, items, sentence))


def _unnamed_starts(siege: Siege, items: Sequence[Item], sentence: list[Item]) -> Iterator[int]:
    """As in "she shoots Ada" and "the old man fires at Ada", where only one character has a bow."""
    archers = _archers(siege)
    for at, item in enumerate(sentence if len(archers) == 1 else ()):
        if item.kind == "FIRES" and item.span.says("shoots") and not item.span.clause.says("refused"):
            aimed_at = first_of(sentence[at + 1 : at + 3], "NAME")
            if aimed_at and aimed_at.meaning != archers[0].name:
                yield items.index(item)


def _named_starts(siege: Siege, items: Sequence[Item], sentence: list[Item]) -> Iterator[int]:
    for at, item in enumerate(sentence):
        if item.kind != "NAME" or item.meaning not in siege.warriors or kind_at(sentence, at - 1) in _AIMS:
            continue
        setup = siege.warriors[item.meaning].setup
        defends = setup.says("on_the_wall") or any(arm.weapon.family == "bow" for arm in setup.arms[:1])
        until_next = next(
            (place for place in range(at + 1, len(sentence)) if sentence[place].kind == "NAME"), len(sentence)
        )
        between = sentence[at:until_next]
        throws = any(one.holds("EXPLOSIVE") == "bombchu" for one in between)
        aims = until_next < len(sentence) or of_kind(between, "ROLLS", "COLON", "against")
        if throws or of_kind(between, "FIRES") or (defends and aims and not of_kind(between, "FATAL", "WOUND")):
            yield items.index(item)
