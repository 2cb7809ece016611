"""One Battle as it stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from auditor.games.termina.items import Item, kind_at
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Ruling
from auditor.replay.contest import Contest


@dataclass(eq=False)
class March:
    """One attacker's way to the wall."""

    turns: int | None = None  # as the Overseer gave them
    stopped: bool = False  # by a wound
    covered: int = 0
    retreats_after: int | None = None  # the turns spent before it turned back
    asked_to_retreat: bool = False  # its player said so between two turns, so the count is certain


@dataclass(eq=False)
class Siege(Contest):
    warriors: dict[str, Warrior]
    postless: bool = False  # the wall has nothing for a Hookshot to catch
    terrain: set[str] = field(default_factory=set)
    hard_grounds: set[str] = field(default_factory=set)
    level_ground: bool = False
    approaches: list[tuple[ReadPost, Warrior, str, Ruling[Figure]]] = field(default_factory=list)
    turn: int = 0
    marches: dict[Warrior, March] = field(default_factory=dict)
    shots: Counter[tuple[Warrior, int]] = field(default_factory=Counter)  # by shooter and turn
    unnamed_volleys: set[int] = field(default_factory=set)  # the turns in which a shooter was guessed
    rolled: bool = False  # the Overseer has given a die its result, whether or not the shot was read
    delayed: bool = False  # someone has lost a turn
    spent: Counter[str] = field(default_factory=Counter)  # explosives, at the most that the posts allow
    breached: str | None = None  # "wall" or "gate"

    @property
    def begun(self) -> bool:
        return bool(self.turn or self.shots or self.rolled)

    def march(self, warrior: Warrior) -> March:
        return self.marches.setdefault(warrior, March())

    def meant_by(self, item: Item) -> list[Warrior]:
        """A name, or a race that stands for all its members: "Gorons 4"."""
        if item.kind == "RACE" and item.span.text.endswith("s"):
            return [warrior for warrior in self.warriors.values() if warrior.setup.race == item.meaning]
        return [self.warriors[item.meaning]] if item.kind == "NAME" and item.meaning in self.warriors else []

    def by_subject(self, items: Sequence[Item]) -> list[tuple[list[Warrior], list[Item]]]:
        """Cuts items at each name: "Ilse and Pim 2/4, Twill 1/3"."""
        parts: list[tuple[list[Warrior], list[Item]]] = []
        for item in _names_first(items):
            if not (meant := self.meant_by(item)):
                if parts:
                    parts[-1][1].append(item)
            elif parts and all(one.kind in ("AND", "COMMA", "SLASH") for one in parts[-1][1]):
                parts[-1] = (parts[-1][0] + meant, [])
            else:
                parts.append((meant, []))
        return parts


def _names_first(items: Sequence[Item]) -> list[Item]:
    """Turns "5 turns for Ada and Cleo, 4 for Pim" round, so that each figure follows its names."""
    starts = [at for at, item in enumerate(items[:-2]) if (items[at + 1].kind, items[at + 2].kind) == ("FOR", "NAME")]
    starts = [at for at in starts if items[at].kind in ("turns", "AMOUNT") and kind_at(items, at - 1) != "PLUS"]
    if not starts or not any(item.holds("TURNS") for item in items):
        return list(items)
    turned = list(items[: starts[0]])
    for start, end in pairwise([*starts, len(items)]):
        names = list(takewhile(lambda item: item.kind in ("NAME", "AND", "COMMA"), items[start + 2 : end]))
        turned += [*names, replace(items[start], kind="turns"), *items[start + 2 + len(names) : end]]
    return turned
