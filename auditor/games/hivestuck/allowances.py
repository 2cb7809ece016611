"""Whether a troll may use the abilities that it used: one a turn, so many a battle, so many trinkets, and owned."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.events import Use
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.words import spans
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Verdict

Breach = tuple[Verdict, str, str]


def check_uses(fight: Fight, turn: Turn) -> Use | None:
    """Records the turn's uses. Reports the first that breaks a rule, and returns it."""
    troll, illegal = turn.troll, None
    # Against a mini-boss, the new round attack and the bonus post share one ability.
    slot = len(troll.rounds) if fight.mode is Mode.MINI_BOSS else turn.post.number
    for use in (replace(use, slot=slot) for use in turn.uses):
        _record(fight, turn, use)
        judged = use.sure and illegal is None and not turn.void
        if judged and (breach := next(_breaches(fight, turn, use), None)):
            illegal = use
            _report(fight, turn, use, breach)
        troll.uses.append(use)
    return illegal


def used_unsaid(ask: Ask, troll: Troll, ability: Ability, rule: str) -> bool:
    """Tries whether an ability that no post names, and that has a use left, would explain a figure."""
    explanation = f"{troll.name}'s {ability} would explain it, but no use of it was found."
    return has_use_left(troll, ability) and ask.slip(rule, explanation, excusable=True)


def has_use_left(troll: Troll, ability: Ability) -> bool:
    return len(_spent(troll, ability)) < _cap(troll, ability)


def _record(fight: Fight, turn: Turn, use: Use) -> None:
    if use.span is None:
        return
    fight.docket.read(turn.post, f"use of {use.ability}", use.span)
    if use.sure:
        rule = "HS-53" if use.ability.kind in tables.BESIDE_AN_ATTACK else "HS-48"
        fact = Fact(f"use of {use.ability.kind.title_case}", "used", rule, use.span.excerpt, guards_adding=True)
        fight.docket.lock(turn.post, fact)


def _report(fight: Fight, turn: Turn, use: Use, breach: Breach) -> None:
    troll, (verdict, rule, message) = turn.troll, breach
    saved = turn.saved if use.ability.kind in tables.DEFENCES else 0
    if troll.life.corrected is not None:
        troll.life.corrected -= saved
    gain = fight.gain(troll, saved) or Gain(troll.name)
    once = use.ability if rule in ("HS-48", "HS-56") else None  # not owning it is one slip, however often it is used
    fight.docket.report(turn.post, verdict, rule, message, spans(use.span), gain=gain, once=once)


def _breaches(fight: Fight, turn: Turn, use: Use) -> Iterator[Breach]:
    troll, ability = turn.troll, use.ability
    yield from _ownership(fight, troll, ability)
    yield from _practice(troll, ability)
    yield from _one_at_a_time(fight, turn, use)
    yield from _over_cap(fight, troll, use)
    yield from _trinkets(troll, ability)
    if troll.is_surely_kid and ability.kind not in tables.SUPPORTS:
        verdict = Verdict.ERROR if ability.trinket else Verdict.QUESTION
        yield verdict, "HS-75", f"{troll.name} is a kid, and uses {ability}."


def _one_at_a_time(fight: Fight, turn: Turn, use: Use) -> Iterator[Breach]:
    name = turn.troll.name
    rule, period = ("HS-83", "round") if fight.mode is Mode.MINI_BOSS else ("HS-49", "turn")
    for other in (earlier for earlier in turn.troll.uses if earlier.sure and earlier.slot == use.slot):
        yield Verdict.ERROR, rule, f"{name} uses both {other.ability} and {use.ability} in one {period}."
    if turn.lusus_blocked and fight.bout.pinned(ambiguities.LUSUS_BLOCK) == "yes":
        yield Verdict.ERROR, "HS-49", f"{name} uses a lusus's block and {use.ability} in one turn."


def _ownership(fight: Fight, troll: Troll, ability: Ability) -> Iterator[Breach]:
    profile = troll.profile
    if profile.sheet_kit is None:
        fight.docket.limit("Abilities, tiers and charges are as the players declare them: no sheet lists them.")
        if ability.origin is Origin.INFERRED and profile.listed_in:
            message = f"{troll.name} uses {ability}, which is not among the abilities that it was introduced with."
            yield Verdict.QUESTION, "HS-48", message
    elif not any(owned.kind is ability.kind and max(owned.tiers) >= min(ability.tiers) for owned in profile.sheet_kit):
        yield Verdict.ERROR, "HS-48", f"{troll.name} uses {ability}, which is not on the sheet."


def _practice(troll: Troll, ability: Ability) -> Iterator[Breach]:
    sheet = troll.profile.character.sheet
    if sheet is None or ability.trinket:
        return
    names = {
        name.casefold() for name in (str(ability), ability.name or "", ability.kind.title_case, ability.kind.family)
    }
    needed = tables.BATTLES_FOR_TIER[min(ability.tiers)]
    for power, battles in sheet.battles.items():
        if power.casefold() in names and battles < needed:
            yield Verdict.ERROR, "HS-56", f"{ability} takes {needed} battles, and the sheet shows {battles}."


def _cap(troll: Troll, ability: Ability) -> int:
    """Which of two abilities of one kind a post means is often unclear, so their uses are pooled."""
    return sum(tables.USES[alike.kind][max(alike.tiers)] for alike in troll.profile.kit if alike.kind is ability.kind)


def _spent(troll: Troll, ability: Ability) -> list[Use]:
    return [use for use in troll.uses if use.sure and use.ability.kind is ability.kind]


def _says_which(troll: Troll, use: Use) -> bool:
    """Whether the words tell this ability from the troll's others of its kind."""
    ability = use.ability
    others = [other for other in troll.profile.kit if other.kind is ability.kind and other is not ability]
    if use.span is None:
        return False
    own_words = ability.words.difference(*(other.words for other in others))
    only_source = ability.trinket is not None and all(other.trinket is not ability.trinket for other in others)
    names_source = use.span.meaning("SOURCE") == ("trinket" if ability.trinket else "power")
    return (only_source and names_source) or not own_words.isdisjoint(use.span.words)


def _over_cap(fight: Fight, troll: Troll, use: Use) -> Iterator[Breach]:
    ability = use.ability
    cap, spent = _cap(troll, ability), _spent(troll, ability)
    if len(spent) < cap and _says_which(troll, use):
        cap = tables.USES[ability.kind][max(ability.tiers)]
        spent = [earlier for earlier in spent if earlier.ability is ability and _says_which(troll, earlier)]
    if len(spent) < cap:
        return
    verdict, counting = Verdict.ERROR, ""
    if sum(not earlier.missed for earlier in spent) < cap:
        pinned = fight.bout.pinned(ambiguities.SPENT_ON_MISS)
        if pinned == "no":
            return
        verdict, counting = Verdict.ERROR if pinned else Verdict.QUESTION, ", counting the uses that missed"
    yield verdict, "HS-55", f"This is use {len(spent) + 1} of {ability}{counting}; it allows {cap} in a battle."


def _trinkets(troll: Troll, ability: Ability) -> Iterator[Breach]:
    used = list(dict.fromkeys(use.ability for use in troll.uses if use.sure and use.ability.trinket))
    if not ability.trinket or ability in used:
        return
    for twin in used:
        if ability.tier is not None and (twin.kind, twin.tier) == (ability.kind, ability.tier):
            message = f"{ability} is the same type of trinket as {twin}, which {troll.name} already used."
            yield Verdict.ERROR, "HS-74", message
    limit = tables.TRINKET_LIMIT.get(troll.profile.age or "")
    if limit is not None and len(used) >= limit:
        message = f"{ability} is {troll.name}'s trinket number {len(used) + 1}; the limit for this age is {limit}."
        yield Verdict.ERROR if troll.profile.age_is_sure else Verdict.QUESTION, "HS-75", message
