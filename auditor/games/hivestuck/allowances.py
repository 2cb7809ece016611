"""Whether a troll may use the abilities that it used: one a turn, so many a battle, so many trinkets, and owned."""

from collections.abc import Iterator

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.state import Fight, Mode, Turn, Use, spans
from auditor.replay.bout import hp_gain
from auditor.replay.docket import Gain
from auditor.results import Fact, Origin, Verdict

Breach = tuple[Verdict, str, str]


def check_uses(fight: Fight, turn: Turn) -> bool:
    """Records the turn's uses, and reports the first that breaks a rule. False when one does."""
    troll, legal = turn.troll, True
    for use in turn.uses:
        if use.span:
            fight.docket.read(turn.post, f"use of {use.ability}", use.span)
        if use.sure and use.span:
            rule = "HS-53" if use.ability.kind in (*tables.DEFENCES, tables.Kind.AGILITY_A) else "HS-48"
            fight.docket.lock(
                turn.post,
                Fact(f"use of {use.ability.kind.title_case}", "used", rule, use.span.excerpt, guards_adding=True),
            )
        use = Use(use.ability, use.span, use.sure, use.missed, _round(fight, turn))
        breach = next(_breaches(fight, turn, use), None) if use.sure and legal and not turn.void else None
        troll.uses.append(use)
        if breach:
            legal = False
            saved = turn.saved if use.ability.kind in tables.DEFENCES else 0
            troll.life.corrected = None if troll.life.corrected is None else troll.life.corrected - saved
            gain = hp_gain(troll.name, None, saved) or Gain(troll.name)
            fight.docket.report(
                turn.post, *breach, spans(use.span), gain=gain, once=(use.ability, breach[1] != "HS-48" and turn.post)
            )
    return legal


def _round(fight: Fight, turn: Turn) -> int:
    """Against a mini-boss, the new round attack and the bonus post share one ability."""
    return len(turn.troll.rounds) if fight.mode is Mode.MINI_BOSS else -turn.post.number


def _breaches(fight: Fight, turn: Turn, use: Use) -> Iterator[Breach]:
    yield from _ownership(fight, turn, use.ability)
    troll, ability = turn.troll, use.ability
    sure = [earlier for earlier in troll.uses if earlier.sure]
    for other in (earlier for earlier in sure if earlier.round == use.round):
        rule, period = ("HS-83", "round") if fight.mode is Mode.MINI_BOSS else ("HS-49", "turn")
        yield Verdict.ERROR, rule, f"{troll.name} uses both {other.ability} and {ability} in one {period}."
    if turn.lusus_blocked and fight.bout.readings.pinned.get(ambiguities.LUSUS_BLOCK.key) == "yes":
        yield Verdict.ERROR, "HS-49", f"{troll.name} uses a lusus's block and {ability} in one turn."
    yield from _cap(fight, turn, use, sure)
    yield from _trinkets(turn, ability, list(dict.fromkeys(earlier.ability for earlier in sure)))
    if troll.is_kid and troll.profile.age_is_sure and ability.kind not in tables.SUPPORTS:
        yield (
            Verdict.ERROR if ability.trinket else Verdict.QUESTION,
            "HS-75",
            f"{troll.name} is a kid, and uses {ability}.",
        )


def _ownership(fight: Fight, turn: Turn, ability: Ability) -> Iterator[Breach]:
    profile, name = turn.troll.profile, turn.troll.name
    sheet = profile.character.sheet
    if profile.sheet_kit is None:
        fight.docket.limit("Abilities, tiers and charges are as the players declare them: no sheet lists them.")
        if ability.origin is Origin.INFERRED and profile.listed_in:
            yield (
                Verdict.QUESTION,
                "HS-48",
                f"{name} rolls for {ability}, which is not among the abilities that it was introduced with.",
            )
    elif not any(
        owned.kind is ability.kind
        and (owned.tier or 0) >= (ability.tier or 0)
        or owned.kind is ability.kind
        and owned.tier is None
        for owned in profile.sheet_kit
    ):
        yield Verdict.ERROR, "HS-48", f"{name} uses {ability}, which is not on the sheet."
    for power, battles in (sheet.battles if sheet else {}).items():
        is_it = power.casefold() in (
            str(ability).casefold(),
            (ability.name or "").casefold(),
            ability.kind.title_case.casefold(),
        )
        needed = tables.BATTLES_FOR_TIER[ability.tier or 0]
        if is_it and not ability.trinket and battles < needed:
            yield Verdict.ERROR, "HS-56", f"{ability} takes {needed} battles, and the sheet shows {battles}."


def _cap(fight: Fight, turn: Turn, use: Use, earlier: list[Use]) -> Iterator[Breach]:
    # Which of two abilities of one kind a post means is often unclear, so their uses are pooled.
    alike = [ability for ability in turn.troll.profile.kit if ability.kind is use.ability.kind]
    cap = sum(tables.USES[ability.kind][max(ability.tiers)] for ability in alike)
    spent = [other for other in earlier if other.ability in alike]
    if len(spent) < cap:
        return
    pinned = fight.bout.readings.pinned.get(ambiguities.SPENT_ON_MISS.key)
    only_with_misses = sum(not other.missed for other in spent) < cap
    if not (only_with_misses and pinned == "no"):
        verdict = Verdict.QUESTION if only_with_misses and pinned is None else Verdict.ERROR
        counting = ", counting the uses that missed" * only_with_misses
        yield verdict, "HS-55", f"This is use {len(spent) + 1} of {use.ability}{counting}; it allows {cap} in a battle."


def _trinkets(turn: Turn, ability: Ability, used: list[Ability]) -> Iterator[Breach]:
    profile, name = turn.troll.profile, turn.troll.name
    trinkets = [other for other in used if other.trinket]
    if not ability.trinket or ability in trinkets:
        return
    for twin in (
        other
        for other in trinkets
        if (other.kind, other.tier) == (ability.kind, ability.tier) and ability.tier is not None
    ):
        yield Verdict.ERROR, "HS-74", f"{ability} is the same type of trinket as {twin}, which {name} already used."
    limit = tables.TRINKET_LIMIT.get(profile.age or "")
    if limit is not None and len(trinkets) >= limit:
        verdict = Verdict.ERROR if profile.age_is_sure else Verdict.QUESTION
        yield (
            verdict,
            "HS-75",
            f"{ability} is {name}'s trinket number {len(trinkets) + 1}; the limit for this age is {limit}.",
        )
