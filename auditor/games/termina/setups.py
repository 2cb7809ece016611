"""Reads a set-up: what the character has, and the terms and total of its Evasiveness Score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from auditor.games.termina.items import Item, denied, kind_at, of_kind
from auditor.games.termina.tables import LEVELS, LOWEST_SCORE, WEAPONS, Weapon
from auditor.games.termina.terms import Term, read_terms, source_of
from auditor.reading.claims import ReadPost, Span

_STORY_WORDS = 4  # a line with no figure and more unknown words than this is story
_BETWEEN_LEVEL_AND_THING = ("LP", "RP", "COLON", "DASH", "IN", "OF")


@dataclass(eq=False)
class Arm:
    """One of a character's weapons."""

    key: str
    span: Span
    level: int | None = None

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.key]

    @property
    def vague(self) -> bool:
        """Named only by its family, as "sword"."""
        return self.key == self.weapon.family


@dataclass(eq=False)
class SetUp:
    post: ReadPost
    items: list[Item] = field(default_factory=list)  # all of it, story included
    races: list[str] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    bonuses: dict[str, Span] = field(default_factory=dict)
    riding_level: int | None = None
    counts: dict[str, int] = field(default_factory=dict)  # "combats" and "days"
    travel: set[str] = field(default_factory=set)
    cargo: dict[str, int | None] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)
    totals: list[Item] = field(default_factory=list)

    @property
    def race(self) -> str | None:
        return self.races[0] if len(self.races) == 1 else None

    @property
    def mounted(self) -> bool:
        if "riding" not in self.bonuses or self.says("dismounted"):
            return False
        # Where riding is counted, only the horse's own waiting puts the rider on foot.
        counted = any(term.value and source_of(term) == "riding" for term in self.terms)
        idle = self.post.saying("left_standing", in_story=True) if self.says("left_standing") else ()
        return not any(not counted or word.sentence.says("horse") for word in idle)

    @property
    def is_one(self) -> bool:
        """Enough of a set-up to enter a fight with."""
        has_kit = bool(self.arms or self.travel or self.cargo)
        has_level = any(arm.level for arm in self.arms)
        return bool(self.totals and (self.terms or self.races or has_kit)) or bool(self.races and has_kit) or has_level

    def says(self, cue: str) -> bool:
        return any(line.whole.says(cue) for line in {item.span.line for item in self.items})


def read_setup(post: ReadPost, every: Sequence[Sequence[Item]]) -> SetUp:
    """`every` is the character's part of each line."""
    setup = SetUp(post)
    every = [list(_with_bare_levels(items)) for items in every]
    setup.items = [item for items in every for item in items]
    listed = [items for items in every if _is_listing(items)]
    for items in listed:
        _read_kit(setup, items)
    for items in listed:
        _read_levels(setup, items)
    setup.races = setup.races or list(dict.fromkeys(_races(setup.items)))
    setup.terms, setup.totals = read_terms(_without_other_sums(setup, listed))
    for term in setup.terms:
        if (source := source_of(term)) in ("evasiveness", "experience"):
            setup.bonuses.setdefault(source, term.span)
    _find_bare_level(setup)
    _find_points_called_level(setup)
    return setup


def _without_other_sums(setup: SetUp, listed: Sequence[Sequence[Item]]) -> Sequence[Sequence[Item]]:
    """Of a whole sum for each weapon, that for the first counts, if they differ in nothing but the weapon."""
    sums = [items for items in listed if all(of_kind(items, kind) for kind in ("BASE", "WEAPON"))]
    if len(sums) < 2 or not all(read_terms([items])[1] for items in sums):
        return listed
    bonuses = {frozenset(item.meaning for item in of_kind(items, "BONUS")) - {"advanced"} for items in sums}
    first = [items for items in sums if arm_named(setup.arms[:1], of_kind(items, "WEAPON")[0].meaning)]
    return first if len(first) == len(bonuses) == 1 else listed


def _with_bare_levels(items: Sequence[Item]) -> Iterator[Item]:
    """In "axe @ 2 (+3)" and "riding 2 (+1)" the first figure is a level, since the points follow it."""
    for at, item in enumerate(items):
        if kind_at(items, at + 2) == "LP" and item.span.text == "@" and kind_at(items, at - 1) == "WEAPON":
            continue
        yield replace(item, kind="level") if _is_bare_level(items, at) else item


def _is_bare_level(items: Sequence[Item], at: int) -> bool:
    if kind_at(items, at + 1) != "LP" or [one.kind for one in items[at + 2 : at + 5]] != ["PLUS", "AMOUNT", "RP"]:
        return False
    item = items[at]
    marked = at > 0 and (items[at - 1].span.text == "@" or items[at - 1].holds("BONUS") == "riding")
    worded = item.kind == "score" and item.span.text.startswith("at ") and kind_at(items, at - 1) == "WEAPON"
    return item.value in LEVELS and (worded or (marked and item.kind == "AMOUNT"))


def _is_listing(items: Sequence[Item]) -> bool:
    if of_kind(items, "level", "load", "PLUS", "EQUALS") or any(item.holds("ES") for item in items):
        return True
    known = of_kind(items, "RACE", "WEAPON", "BONUS", "BASE", "TRAVEL", "EXPLOSIVE", "HOOKSHOT", "TOTAL")
    return len(of_kind(items, "WORD")) <= _STORY_WORDS * len(known)


def _races(items: Sequence[Item]) -> list[str]:
    races = (item for at, item in enumerate(items) if item.kind == "RACE" and not _is_someone_else(items, at))
    return [item.meaning for item in races if item.meaning != "race"]


def _is_someone_else(items: Sequence[Item], at: int) -> bool:
    """As in "here to fight the Deku", and unlike "Ada the Deku"."""
    span = items[at].span
    follows_a_verb = kind_at(items, at - 1) in ("WORD", "FOR", "AT") and not _may_be_name(items[at - 1].span)
    return follows_a_verb and span.line.plain.endswith(("the ", "that "), 0, span.start)


def _may_be_name(word: Span) -> bool:
    """Where capitals cannot tell, a name comes first in its clause."""
    line = word.line
    if not line.in_one_case:
        return line.has_capital(word.start)
    return not (word.lead_up.words or line.vocabulary.is_common(word.text) or word.text.endswith("ing"))


def _read_kit(setup: SetUp, items: Sequence[Item]) -> None:
    for at, item in enumerate(items):
        if denied(items, at) or kind_at(items, at - 1) in ("TARGET", "ATTACKS", "VS"):
            continue
        if item.kind == "RACE" and item.meaning not in ("race", *setup.races) and not _is_someone_else(items, at):
            setup.races.append(item.meaning)
        elif item.kind == "WEAPON":
            _add_arm(setup, item)
        elif item.kind == "BONUS":
            setup.bonuses.setdefault(item.meaning, item.span)
        elif item.kind == "TRAVEL":
            setup.travel.add(item.meaning)
        elif item.kind == "count":
            setup.counts.setdefault(item.holds("COUNTED") or "", item.value)
        elif explosive := item.holds("EXPLOSIVE"):
            setup.cargo[explosive] = setup.cargo.get(explosive) or item.value or None
    if "silver_shield" in setup.bonuses:
        setup.bonuses.pop("shield", None)


def arm_named(arms: Sequence[Arm], key: str) -> Arm | None:
    """The listed weapon that a word means: "sword" will do for the Razor Sword."""
    family = WEAPONS[key].family
    akin = (arm for arm in arms if arm.weapon.family == family and (key == family or arm.vague))
    return next((arm for arm in arms if arm.key == key), None) or next(akin, None)


def _add_arm(setup: SetUp, item: Item) -> None:
    known = arm_named(setup.arms, item.meaning)
    if known is None:
        setup.arms.append(Arm(item.meaning, item.span))
    elif known.vague:
        known.key = item.meaning


def _read_levels(setup: SetUp, items: Sequence[Item]) -> None:
    used: set[Item] = set()
    for at, item in enumerate(items):
        if item.kind == "level" and item.value in LEVELS:
            owner = _owner_of_level(items, at, used)
            used.update([owner] if owner else [])
            _give_level(setup, owner, item.value)


def _owner_of_level(items: Sequence[Item], at: int, used: set[Item]) -> Item | None:
    def trained(item: Item) -> bool:
        skill = item.kind == "BONUS" and item.meaning in ("riding", "runner")
        return (item.kind == "WEAPON" or skill) and item not in used

    before = [item for item in reversed(items[:at]) if item.kind not in _BETWEEN_LEVEL_AND_THING]
    after = [item for item in items[at + 1 : at + 3] if item.kind not in ("IN", "OF")]
    return next(filter(trained, [*before[:1], *after[:1], *before]), None)


def _give_level(setup: SetUp, owner: Item | None, level: int) -> None:
    if owner and owner.kind == "BONUS":
        if owner.meaning == "riding":
            setup.riding_level = setup.riding_level or level
        return
    arm = arm_named(setup.arms, owner.meaning) if owner else next((arm for arm in setup.arms if not arm.level), None)
    if arm and not arm.level:
        arm.level = level


def _find_points_called_level(setup: SetUp) -> None:
    """In "Axe lv 2 ... weapon level 3" the second figure is a term, as the sum works only with it."""
    short = {total.value - sum(term.value for term in setup.terms) for total in setup.totals}
    levels = of_kind(setup.items, "level")
    if len(levels) > len(setup.arms) + bool(setup.riding_level) and levels[-1].value in short:
        setup.terms.append(Term(levels[-1].value, levels[-1].span, replace(levels[-1], kind="LEVEL")))


def _find_bare_level(setup: SetUp) -> None:
    """In "Deku blade (2) ... 3 blade" the first figure is the level, as the sum works only without it."""
    for term in [term for term in setup.terms if term.label and term.label.kind == "WEAPON"]:
        arm = term.label and arm_named(setup.arms, term.label.meaning)
        rest = sum(other.value for other in setup.terms) - term.value
        left_out = any(total.value - rest in (0, 2) for total in setup.totals if total.value >= LOWEST_SCORE)
        twice = sum(source_of(other) == "weapon" for other in setup.terms) > 1 or len(setup.terms) == 1
        if arm and not arm.level and term.value in LEVELS and twice and (left_out or not rest):
            arm.level = term.value
            setup.terms.remove(term)
