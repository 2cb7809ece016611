"""What a forum's staff supply about their own site. Each field is a key of the settings file."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal


@dataclass(frozen=True)
class Dice:
    """How to find a ProBoards dice plugin's output."""

    box: str = ".vdice-box"
    value: str = ".vdice-value"
    shows: Literal["total", "die"] = "total"


@dataclass(frozen=True)
class Pin:
    """Staff's ruling on an ambiguity. It binds only the fights that start on or after `since`."""

    game: str
    setting: str
    reading: str
    since: date


@dataclass(frozen=True)
class Technique:
    """A technique, trait or item. What is left out is not known, and so not checked."""

    name: str
    kind: Literal["attack", "utility", "defensive", "trait", "item"] = "attack"
    action: Literal["standard", "bonus", "either", "at-will", "passive"] | None = None
    reactive: bool = False
    range: Literal["melee", "ranged"] | None = None
    dice: str | None = None
    cost: int | None = None
    uses: int | None = None
    effect: str = ""  # in a player's words, read as a post is: "gain 6 temp HP"


@dataclass(frozen=True)
class Sheet:
    """A character as approved, from `since` until a later sheet of the same name."""

    name: str
    account: str | None = None
    since: date | None = None
    nicknames: tuple[str, ...] = ()
    stats: dict[str, int] = field(default_factory=dict)
    age: Literal["kid", "teen", "adult", "ancestor"] | None = None
    weapon: Literal["starter", "military", "masterwork", "legendary"] | None = None
    abilities: tuple[str, ...] | None = None  # None: not listed, so not checked
    partners: tuple[str, ...] | None = None
    battles: dict[str, int] = field(default_factory=dict)  # per power, the battles it was used in
    combatant: Literal["casual", "pvp"] | None = None


@dataclass(frozen=True)
class Site:
    staff: tuple[str, ...] = ()
    dice_bots: tuple[str, ...] = ()
    render: bool = False
    dice: Dice = Dice()
    pins: tuple[Pin, ...] = ()
    techniques: tuple[Technique, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # a known label, and the site's words for it
    nicknames: dict[str, tuple[str, ...]] = field(default_factory=dict)  # a character, and its other names
    mitigation: dict[str, int] = field(default_factory=dict)  # in Halcyon, by Vitality rank
